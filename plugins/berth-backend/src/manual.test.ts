import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ConfigReader } from '@backstage/config';
import { parse } from 'yaml';
import { startBackend } from './__testUtils__/harness';
import { readSettings } from './platform/config/settings';

// eslint-disable-next-line no-restricted-syntax -- tests run from the source
const ROOT = resolve(__dirname, '../../..');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter(name => name.endsWith('.md'))
    .map(name => `docs/${name}`),
];
const PACKAGE_READMES = ['packages', 'plugins'].flatMap(folder =>
  readdirSync(join(ROOT, folder)).map(name => `${folder}/${name}/README.md`),
);

const textOf = page => readFileSync(join(ROOT, page), 'utf8');
const matches = (page, pattern) =>
  [...textOf(page).matchAll(pattern)].map(match => match[1]);
const anchorsOf = page =>
  matches(page, /^#+ (.*)/gm).map(title =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it.each([...PAGES, ...PACKAGE_READMES])(
  '%s links to and names only what exists',
  page => {
    const brokenLinks = matches(page, /\]\((?!https?:)([^)]+)\)/g).filter(
      link => {
        const [file, anchor] = link.split('#');
        const target = file ? join(dirname(page), file) : page;
        return (
          !existsSync(join(ROOT, target)) ||
          (anchor && !anchorsOf(target).includes(anchor))
        );
      },
    );
    const missingFiles = matches(
      page,
      /[`\s](?:\.\/)?((?:deploy|e2e|examples|plugins|scripts)\/[\w./-]*\w)/g,
    ).filter(path => !existsSync(join(ROOT, path)));
    expect([...brokenLinks, ...missingFiles]).toEqual([]);
  },
);

it("lists every page in the index and in TechDocs' navigation, and none links out of the folder", () => {
  const listed = matches('docs/index.md', /^- \[.*?\]\((.*?)\)/gm);
  expect(matches('mkdocs.yml', /: (\S+\.md)$/gm)).toEqual(listed);
  expect([...listed, 'index.md'].map(name => `docs/${name}`).sort()).toEqual(
    PAGES.slice(1).sort(),
  );
  expect(
    PAGES.slice(1).flatMap(page => matches(page, /\]\((\.\.[^)]*)/g)),
  ).toEqual([]);
});

const configs = PAGES.flatMap(page =>
  matches(page, /^```yaml\n((?:berth|kubernetes|applications):.*?)^```/gms).map(
    text => [
      page,
      parse(text.replaceAll(/\$\{\w+\}/g, 'https://kubernetes.example.com')),
    ],
  ),
);

it.each(configs)(
  'accepts the config in %s',
  async (_page, { berth, kubernetes, applications }) => {
    const settings = applications
      ? { clusters: { local: { applications } } }
      : berth;
    expect(readSettings(new ConfigReader({ berth: settings }))).toEqual(
      settings ?? {},
    );
    // With nothing switched on, a backend dials no cluster until it is asked for workloads.
    const backend = await startBackend({ kubernetes });
    expect((await backend.as().get('/clusters')).body.items).toHaveLength(
      kubernetes ? 1 : 0,
    );
    await backend.stop();
  },
);
