import js from "@eslint/js";

// ESLint does not know the browser's globals, so the type checker looks for undefined names
// instead.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
