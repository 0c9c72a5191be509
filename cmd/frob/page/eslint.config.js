import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const staysText = "Text must stay text: make elements, and set textContent.";

export default defineConfig(javascript.configs.recommended, typescript.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  rules: {
    "@typescript-eslint/no-non-null-assertion": "error",
    "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    curly: "error",
    eqeqeq: "error",
    "no-eval": "error",
    "no-restricted-properties": [
      "error",
      { property: "innerHTML", message: staysText },
      { property: "outerHTML", message: staysText },
      { property: "insertAdjacentHTML", message: staysText },
      { object: "document", property: "write", message: staysText },
    ],
  },
});
