import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'fuzz/target/', '.venv/', 'site/', 'dist/'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['tests/**', 'bench/**', 'scripts/**'], languageOptions: { globals: globals.node } },
];
