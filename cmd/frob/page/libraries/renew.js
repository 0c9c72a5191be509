// Renews the bundles in this folder and their licences, from the versions in package.json:
//
//     npm ci && npm run libraries
//
// The bundles are committed so that `frob web` needs no Node. NAME.d.ts says what goes into NAME.js,
// and gives the type checker the library's own types.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";

const packages = new Set();

async function bundle(source, loader, outfile) {
  const result = await build({
    stdin: { contents: source, loader, resolveDir: "." },
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2020",
    legalComments: "none",
    preserveSymlinks: true,
    metafile: true,
  });
  for (const input of Object.keys(result.metafile.inputs)) {
    const name = /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) {
      packages.add(name);
    }
  }
}

function licenceOf(name) {
  const { version } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  const licence = readFileSync(`node_modules/${name}/LICENSE`, "utf8").replaceAll("\r", "");
  return `==== ${name} ${version}: LICENSE ====\n\n${licence}\n`;
}

for (const name of ["codemirror", "uplot"]) {
  await bundle(readFileSync(`libraries/${name}.d.ts`, "utf8"), "ts", `libraries/${name}.js`);
}
await bundle('@import "uplot/dist/uPlot.min.css";', "css", "libraries/uplot.css");
writeFileSync("libraries/LICENCES.txt", [...packages].sort().map(licenceOf).join(""));
