import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  ...ts.configs.recommended,
  // The type checker finds undefined names.
  { rules: { "no-undef": "off" } },
];
