import js from "@eslint/js";

// tsc reports undefined names, and knows the browser's and Node's globals.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
