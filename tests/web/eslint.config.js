import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    // The functions given to page.evaluate run in the browser.
    languageOptions: {globals: {...globals.node, ...globals.browser}},
    rules: {'eqeqeq': 'error', 'no-shadow': 'error', 'prefer-const': 'error'},
  },
];
