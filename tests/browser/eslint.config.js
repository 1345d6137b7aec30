import js from "@eslint/js";

// The type checker knows the browser's globals, and finds undefined names in the page.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
