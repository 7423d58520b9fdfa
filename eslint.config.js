import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'fuzz/target/', '.venv/', 'site/', 'dist/', 'render/page/runtime.js'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['render/page/engine.js'], languageOptions: { globals: { PACKED_PLAYER: 'readonly' } } },
  { files: ['tests/**', 'bench/**', 'scripts/**', 'skill/**', 'src/npm/**'], languageOptions: { globals: globals.node } },
];
