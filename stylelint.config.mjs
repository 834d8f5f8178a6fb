// Holds the styles to the browsers in package.json. Biome does the rest of the linting.

// A browser that ignores one of these loses nothing that a player needs.
const HARMLESS = [
  "at-rules.media.forced-colors",
  "at-rules.page",
  "properties.field-sizing",
  "properties.forced-color-adjust",
  "properties.overscroll-behavior",
  "properties.resize",
  "properties.text-size-adjust",
  // It is lacking only in a flex box, and the pages use it in grids.
  "properties.align-content.flex_context.start_end",
];
// These are written with -webkit-, which every browser knows.
const PREFIXED = ["properties.mask", "properties.mask-image", "properties.print-color-adjust"];

export default {
  plugins: ["stylelint-browser-compat"],
  reportDescriptionlessDisables: true,
  reportNeedlessDisables: true,
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: { features: [...HARMLESS, ...PREFIXED], prefix: false, partialImplementation: true },
      },
    ],
    // The plugin now passes any mask, and does not look inside @keyframes.
    "property-disallowed-list": ["/^mask/", "translate", "rotate", "scale"],
  },
};
