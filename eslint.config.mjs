// Holds the scripts to the browsers in package.json. Biome does the rest of the linting.
import { createRequire } from "node:module";
import compat from "eslint-plugin-compat";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");
const oldest = require("./package.json").browserslist.map((target) =>
  target.replace("ios_saf", "safari_ios").split(" "),
);

/** Whether any of the browsers lacks a feature, by MDN's data. */
const isLacking = ({ __compat: { support } }) =>
  oldest.some(([browser, version]) =>
    [support[browser]].flat().every((way) => {
      const added = Number.parseFloat(String(way?.version_added).replace("≤", ""));
      return !(added <= Number(version)) || way.prefix || way.flags || way.alternative_name;
    }),
  );

// The plugin knows globals, but neither `AbortSignal.timeout` nor a method of an element.
const owners = { ...api, ...javascript.builtins };
const members = Object.entries(owners).flatMap(([owner, features]) =>
  Object.entries(features)
    .filter(([, feature]) => feature.__compat)
    .map(([name, feature]) => ({ owner, name, lacking: isLacking(feature) })),
);
const safe = new Set(members.filter(({ lacking }) => !lacking).map(({ name }) => name));
const lacked = members.filter(({ lacking }) => lacking);
const message = "The oldest browsers that the pages support lack this.";
const statics = lacked
  .filter(({ name }) => name.endsWith("_static"))
  .map(({ owner, name }) => ({ object: owner, property: name.replace("_static", ""), message }));
// With no types to go by, a method counts only if its name is new wherever it is found.
const methods = lacked
  .filter(({ owner, name }) => /^\w+$/.test(name) && !safe.has(name) && !isLacking(owners[owner]))
  .map(({ name }) => name);

export default [
  {
    files: ["**/*.mjs"],
    // It is installed only once Pyodide has started, which takes a newer browser.
    ignores: ["web/static/keeper.mjs"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    settings: { lintAllEsApis: true },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...statics],
      "no-restricted-syntax": [
        "error",
        { selector: `CallExpression[callee.property.name=/^(${methods.join("|")})$/]`, message },
        // The one piece of ES2022's syntax that Safari 15.4 lacks.
        { selector: "StaticBlock", message },
      ],
    },
  },
];
