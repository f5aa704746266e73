import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/', '.*/'] },
  js.configs.recommended,
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  {
    files: ['editors/*/src/*.ts', 'server/web/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['tests/**/*.ts'], extends: [typescript.configs.recommended] },
  {
    files: ['server/timeline/view/*.js'],
    languageOptions: {
      sourceType: 'script',
      globals: { ...globals.browser, d3: 'readonly', acquireVsCodeApi: 'readonly' },
    },
  },
);
