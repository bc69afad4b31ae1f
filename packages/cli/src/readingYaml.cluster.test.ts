import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseValues, plainValue, readManifests } from '@berth/manifests';
import { yamlTexts } from './__testUtils__/yamlTexts';

const TEXTS = yamlTexts(Number(process.env.BERTH_SEED ?? 1), 2_000);
const LOOSE = [
  'job:\n  args: [\n  "run",\n  now\n  ]\n',
  'job:\n  limits: {\ncpu: 1\n}\n',
  'notes:\n  json: \'{\n    "a": 1\n  }\'\n  text: "one\ntwo"\n',
  'paths: [., e123456, .e1, -]\n',
  'jobs:\n- args:\n  - run\n  -\n- name: next\n',
];

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'berth-yaml-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const run = (command, ...args) =>
  spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { PATH: process.env.PATH, HOME: folder },
  }).stdout;

/** The JSON that the template gives. */
function helm(template, files, ...args) {
  mkdirSync(join(folder, 'templates'), { recursive: true });
  for (const [name, text] of Object.entries({
    'Chart.yaml': 'apiVersion: v2\nname: probe\nversion: 1.0.0\n',
    'templates/out.yaml': `out: ${template}`,
    ...files,
  }))
    writeFileSync(join(folder, name), text);
  const [, base64] = /^out: (.*)/m.exec(
    run('helm', 'template', folder, ...args),
  );
  return JSON.parse(Buffer.from(base64, 'base64').toString());
}

const orError = read => {
  try {
    return read();
  } catch (error) {
    if (!error.line) throw error;
    return error;
  }
};
const asLayer = text => plainValue(parseValues(text).root);
const asJson = value => JSON.parse(JSON.stringify(value));

/** `theirs` has `undefined` for a text that the program refused. */
function compare(texts, theirs, read) {
  const found = { misread: [], refused: [], accepted: [] };
  texts.forEach((text, at) => {
    const ours = orError(() => read(text));
    if (ours instanceof Error) {
      // The API server refuses a repeated key, although kubectl on its own lets it pass.
      if (theirs[at] && !/is repeated/.test(ours.message))
        found.refused.push({ text, because: ours.message });
    } else if (!theirs[at]) found.accepted.push(text);
    else if (!isDeepStrictEqual(asJson(ours), asJson(theirs[at])))
      found.misread.push({ text, ours, theirs: theirs[at] });
  });
  return found;
}

it('reads a layer as Helm reads a file of values', () => {
  for (const text of LOOSE)
    expect(asLayer(text)).toEqual(
      helm(
        '{{ toJson .Values | b64enc }}',
        { layer: text },
        `--values=${join(folder, 'layer')}`,
      ),
    );
});

it('reads each generated layer that Helm reads, to the same values', () => {
  // One run for all: fromYaml is the reader of values, and reports a fault under "Error".
  const theirs = helm(
    '{{ $all := list }}{{ range .Files.Get "texts" | fromJsonArray }}{{ $all = append $all (fromYaml .) }}{{ end }}{{ toJson $all | b64enc }}',
    { texts: JSON.stringify(TEXTS) },
  ).map(values => (values.Error ? undefined : values));
  expect(theirs.filter(Boolean).length).toBeGreaterThan(TEXTS.length / 3);
  expect(compare(TEXTS, theirs, asLayer)).toMatchObject({
    misread: [],
    refused: [],
  });
});

it('accepts, refuses and reads generated manifests as kubectl does', () => {
  const texts = [...LOOSE, ...TEXTS].map(
    (text, at) =>
      `apiVersion: example.com/v1\nkind: Probe\nmetadata: {name: "${at}", labels: {a: b}}\n${text}`,
  );
  texts.forEach((text, at) => writeFileSync(join(folder, `${at}.yaml`), text));
  const theirs = [];
  const printed = run(
    'kubectl',
    'label',
    '--local',
    '--overwrite',
    '-ojson',
    '-f',
    folder,
    'a=b',
  );
  for (const json of printed.split(/^(?=\{)/m)) {
    const object = JSON.parse(json);
    theirs[object.metadata.name] = object;
  }
  expect(theirs.filter(Boolean).length).toBeGreaterThan(texts.length / 3);
  const read = text => readManifests(Buffer.from(text), 'probe.yaml')[0];
  const { accepted, ...wrong } = compare(texts, theirs, read);
  expect(wrong).toEqual({ misread: [], refused: [] });
  // A few rare mistakes, such as a key after an anchor on its parent's line, are left for kubectl to find.
  expect(accepted.length).toBeLessThan(texts.length / 200);
});
