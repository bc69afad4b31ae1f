import { constants, createPrivateKey, privateDecrypt } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { DEFINITIONS } from '@berth/manifests';
import { parse, parseAllDocuments } from 'yaml';
import {
  application,
  berth,
  folderWith,
  inRepository,
  resource,
} from './__testUtils__/berth';

const PROJECTS = inRepository('examples/demo/projects.yaml');
const LAYERS = inRepository('examples/layered-config/app.yaml');
const namesIn = ({ stdout }) =>
  parseAllDocuments(stdout).map(
    it => `${it.get('kind')} ${it.getIn(['metadata', 'name'])}`,
  );
const skiperator = (version, kind, name, spec) =>
  resource(`skiperator.kartverket.no/${version}`, kind, name, `spec:\n${spec}`);
const routing = target =>
  skiperator(
    'v1alpha1',
    'Routing',
    'shop',
    `  hostname: shop.example.com\n  routes:\n    - {pathPrefix: /, targetApp: ${target}}`,
  );
const paas = spec =>
  `apiVersion: cpet.belastingdienst.nl/v1alpha2\nkind: Paas\nmetadata: {name: zoo}\nspec:\n${spec}\n`;
const app = spec =>
  resource('application.giantswarm.io/v1alpha1', 'App', 'web', `spec: ${spec}`);

it('prints the CRDs as they are committed; if not, run "yarn generate"', async () => {
  expect((await berth(['crds'])).stdout).toBe(
    readFileSync(inRepository('deploy/crds.yaml'), 'utf8'),
  );
});

it.each([
  [[], /Usage: berth/],
  [['crd'], /unknown command 'crd'\n\(Did you mean crds/],
  [['render', '-o', 'xml'], /choices are yaml, json/],
  [['validate'], /there is no input/],
  [['validate', 'nowhere.yaml'], /nowhere.yaml: no such file/],
  [['seal', '--key', 'k'], /--paas/],
  [['diff', '--kubeconfig', 'nowhere', LAYERS], /no kubeconfig at nowhere/],
])('exits with 2 on %j', async (args, message) => {
  expect(await berth(args)).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it('has help for each command', async () => {
  const { stdout } = await berth(['--help']);
  for (const name of 'validate render diff values kustomize seal reseal adopt keygen crds'.split(
    ' ',
  )) {
    expect(stdout).toContain(`\n  ${name} `);
    expect(await berth([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Exit codes'),
    });
  }
});

describe('validate', () => {
  it.each([
    [
      application('web', '  prot: 1'),
      '7: error: Application shop-dev/web: spec.prot: is not known; did you mean "port"',
    ],
    [
      application(
        'web',
        '  env:\n    - {name: A}\n    - name: B\n      value: 1',
      ),
      '10: error: .*spec.env.1.value: must be text',
    ],
    [
      application('web', '  labels:\n    a: b\n    a.b/c: "not valid"'),
      '9: error: .*spec.labels.a.b/c',
    ],
    [application('Web'), '3: error: .*metadata.name'],
    [
      application('web').replace('v1alpha1', 'v2'),
      '1: error: .*apiVersion: is not served',
    ],
    [
      application('web').replace('Application', 'Aplication'),
      '2: error: .*did you mean "Application"',
    ],
    [
      application('web').replace('name: web, ', ''),
      '1: error: is not a Kubernetes object',
    ],
    [application('web', '  a: [\n'), '\\d: error: '],
    [
      `${application('web')}---\n${application('web', '  replicas: 1')}`,
      '9: error: .*also defined, differently, at <stdin>:1',
    ],
    [
      skiperator(
        'v1beta1',
        'SKIPJob',
        'job',
        '  image: a\n  cron:\n    schedule: never',
      ),
      '7: error: .*spec.cron.schedule',
    ],
    [
      skiperator(
        'v1alpha1',
        'SKIPJob',
        'job',
        '  container:\n    image: a\n    resources:\n      limits: {cpu: lots}',
      ),
      '8: error: .*spec.container.resources',
    ],
    ['apiVersion: v1\nkind: ConfigMap', '1: error: is not a Kubernetes object'],
    [routing('Web'), '7: error: .*targetApp'],
    [
      paas('  quota:\n    limits.memory: 1Gi\n    limits.cpu: 40'),
      '7: error: Paas zoo: .*above the allowed 32',
    ],
    [
      resource(
        'cpet.belastingdienst.nl/v1alpha2',
        'PaasNS',
        'more',
        'spec: {groups: [nobody]}',
      ),
      '4: error: .*spec.groups',
    ],
    [
      resource(
        'cpet.belastingdienst.nl/v1alpha2',
        'PaasConfig',
        'paas-config',
        'spec:\n  decryptKeySecret: {name: a, namespace: b}\n  quota_label: "a b"',
      ),
      '6: error: .*quota_label',
    ],
    [
      resource(
        'application.giantswarm.io/v1alpha1',
        'Catalog',
        'c',
        'spec:\n  repositories: [{type: helm, url: x}]',
      ),
      '5: error: .*URL: is required',
    ],
    [
      `${app('{extraConfigs: [{name: x, namespace: shop-dev}]}')}---\n${resource('v1', 'ConfigMap', 'x', 'data:\n  values: |\n    a: 1\n    b: c: d')}`,
      '12: error: ConfigMap shop-dev/x: is not valid YAML',
    ],
    [`a: ${'['.repeat(50_000)}`, '(1:)? error: '],
  ])('names the line of fault %#', async (text, message) => {
    expect(await berth(['validate', '--with', PROJECTS], text)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`^<stdin>:${message}`)),
    });
  });

  it('only warns of what was not given, unless it is strict', async () => {
    const text = [
      paas('  quota: {limits.cpu: 1}'),
      routing('web'),
      app('{userConfig: {secret: {name: s, namespace: shop-dev}}}'),
    ].join('---\n');
    const { code, stdout } = await berth(['validate', '-o', 'json'], text);
    expect([
      code,
      JSON.parse(stdout).problems.map(
        it => `${it.severity} ${it.line} ${it.resource}`,
      ),
    ]).toEqual([
      0,
      [
        'warning 1 Paas zoo',
        'warning 13 Routing shop-dev/shop',
        'warning 18 App shop-dev/web',
      ],
    ]);
    expect((await berth(['validate', '--strict'], text)).code).toBe(1);
    expect(await berth(['render'], text)).toMatchObject({
      code: 1,
      stdout: '',
    });
    expect((await berth(['validate'], '# nothing\n')).code).toBe(2);
  });

  it('walks a folder, past what is no manifest and past a broken file', async () => {
    const path = folderWith({
      'a/broken.yaml': 'a: "',
      'a/web.YML': application('web'),
      'b/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization',
      'b/values.yaml': 'replicas: 1',
      'b/argo.yaml': resource(
        'argoproj.io/v1alpha1',
        'Application',
        'web',
        'spec: {}',
      ),
      'chart/Chart.yaml': 'name: chart',
      'chart/templates/a.yaml': '{{- if }}: [',
      '.git/a.yaml': '[',
    });
    expect(await berth(['validate', path(), path('a/web.YML')])).toEqual({
      code: 1,
      stdout: '1 valid resource, 1 error, 0 warnings, 1 other object\n',
      stderr: expect.stringMatching(/^[^\n]*broken.yaml:1: error: [^\n]*\n$/),
    });
  });

  it('reserves the namespaces that the webhook does', async () => {
    const path = folderWith({
      'config.yaml': 'berth: {clusters: {a: {lease: {namespace: shop-dev}}}}',
    });
    const { code, stderr } = await berth([
      'validate',
      '--config',
      path('config.yaml'),
      PROJECTS,
    ]);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/shop-dev.*reserved/),
    ]);
  });

  it("holds an App to the cluster's settings", async () => {
    const path = folderWith({
      'config.yaml':
        'berth: {clusters: {a: {}, b: {layeredConfig: {sharedNamespaces: [shared]}}}}',
    });
    const check = (...more) =>
      berth(
        ['validate', '--config', path('config.yaml'), ...more],
        app('{extraConfigs: [{name: x, namespace: shared}]}'),
      );
    expect((await check()).stderr).toContain(
      'choose one of a, b with --cluster',
    );
    expect((await check('--cluster', 'a')).stderr).toContain('nor shared');
    expect((await check('--cluster', 'b')).code).toBe(0);
  });
});

describe('render', () => {
  it('knows every kind', async () => {
    const text = [
      readFileSync(PROJECTS, 'utf8'),
      readFileSync(LAYERS, 'utf8'),
      readFileSync(
        inRepository('examples/demo/layered-config.yaml'),
        'utf8',
      ).match(/apiVersion: \S+\nkind: Catalog\n[^]*?(?=---)/)[0],
      resource('cpet.belastingdienst.nl/v1alpha2', 'PaasNS', 'more', ''),
      application('web'),
      routing('web'),
      skiperator('v1alpha1', 'SKIPJob', 'old', '  container: {image: a}'),
      skiperator(
        'v1beta1',
        'SKIPJob',
        'nightly',
        '  image: a\n  cron: {schedule: "0 3 * * *"}',
      ),
    ].join('---\n');
    for (const { kind } of DEFINITIONS)
      expect(text).toContain(`\nkind: ${kind}\n`);
    const result = await berth(['render'], text);
    const names = namesIn(result);
    expect(names).toEqual(
      expect.arrayContaining([
        'Namespace shop-dev',
        'Namespace shop-more',
        'Deployment web',
        'VirtualService shop-routing-ingress',
        'Job old',
        'CronJob nightly',
        'ConfigMap web-chart-values',
      ]),
    );
    expect(names.filter(name => name === 'Namespace shop-more')).toHaveLength(
      1,
    );
    expect(result.stdout).not.toContain('sample-password');
    expect(
      (await berth(['render', '--show-secrets', LAYERS])).stdout,
    ).toContain('sample-password');
  });

  it('follows what the cluster is said to serve', async () => {
    const text = application('web', '  ingresses: [web.example.com]');
    expect(namesIn(await berth(['render'], text))).not.toContain('Ingress web');
    expect(
      namesIn(await berth(['render', '--without', 'istio.io'], text)).join(),
    ).toMatch(/^(?!.*VirtualService).*Ingress web/);
    expect(namesIn(await berth(['render', '--openshift', PROJECTS]))).toContain(
      'ClusterResourceQuota shop',
    );
  });

  const clean = application('web', '  env: [{name: A, value: "blåbær"}]');
  const json = parse(clean);
  it.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${clean}`],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
    ['JSON', JSON.stringify(json, undefined, '\t')],
    [
      'a List',
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [json] }),
    ],
    [
      'empty documents and comments',
      `# a\n---\n---\n${clean}  # b\n---\n# c\n`,
    ],
    ['an empty field', `${clean}  command:\n`],
    [
      "the server's fields",
      `${clean.replace('{name: web', '{uid: a, creationTimestamp: null, name: web')}status: {a: 1}`,
    ],
  ])('gives the same with %s', async (_name, saved) => {
    const expected = await berth(['render', '-o', 'json'], clean);
    expect(expected.stdout).toContain('blåbær');
    expect(await berth(['render', '-o', 'json'], saved)).toEqual(expected);
  });
});

describe('values', () => {
  it('merges files in order, a Secret last, and warns with the line', async () => {
    const path = folderWith({
      'a.yaml': 'kind: web\napiVersion: v2\nm: {a: 1, b: 1}',
      'b.yaml': Buffer.from('\ufeffm:\r\n  b: NO\r\n', 'utf16le'),
      's.yaml': 'm: {a: hunter2}',
    });
    const args = [
      'values',
      '--secret',
      path('s.yaml'),
      path('a.yaml'),
      path('b.yaml'),
      '-o',
      'json',
    ];
    const { stdout, stderr } = await berth(args);
    expect(JSON.parse(stdout)).toEqual({
      kind: 'web',
      apiVersion: 'v2',
      m: { a: '********', b: false },
    });
    expect(stderr).toContain('b.yaml:2: warning: NO is read as false');
    expect(
      JSON.parse((await berth([...args, '--show-secrets'])).stdout).m.a,
    ).toBe('hunter2');
  });

  it("explains an App's values by the lines of the file", async () => {
    expect(
      (await berth(['values', '--explain'], readFileSync(LAYERS))).stdout,
    ).toContain(
      [
        'env.LOG_LEVEL: debug',
        '  set by ConfigMap shop-dev/web-user-values (<stdin>:23)',
        '  overrode env.LOG_LEVEL: info from ConfigMap shop-dev/web-base (<stdin>:12)',
      ].join('\n'),
    );
  });

  it("explains a HelmRelease's values as Flux merges them", async () => {
    const text = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: { name: web }
spec:
  valuesFrom:
    - { kind: Secret, name: web, valuesKey: password, targetPath: db.password }
    - { kind: ConfigMap, name: gone, optional: true }
    - { kind: ConfigMap, name: web }
  values: { replicas: 3 }
---
{ apiVersion: v1, kind: Secret, metadata: { name: web }, stringData: { password: hunter2, user: shop } }
---
{ apiVersion: v1, kind: ConfigMap, metadata: { name: web }, data: { values.yaml: 'replicas: 2' } }`;
    expect(
      (await berth(['values', '--explain'], text)).stdout.split('\n'),
    ).toEqual([
      'db.password: ********',
      '  set by Secret default/web (<stdin>:11)',
      'replicas: 3',
      '  set by HelmRelease default/web (<stdin>:9)',
      '  overrode replicas: 2 from ConfigMap default/web (<stdin>:13)',
      '',
    ]);
  });

  it('asks which App, stops at a missing layer, and quotes no Secret', async () => {
    expect(
      (
        await berth([
          'values',
          inRepository('examples/demo/layered-config.yaml'),
        ])
      ).stderr,
    ).toContain('choose one of shop-prod/greeter,');
    const text = app('{userConfig: {secret: {name: s, namespace: shop-dev}}}');
    expect(await berth(['values'], text)).toMatchObject({
      code: 1,
      stdout: '',
    });
    expect(await berth(['values', '--ignore-missing'], text)).toMatchObject({
      code: 0,
      stdout: '{}\n',
    });
    const broken = resource(
      'v1',
      'Secret',
      's',
      `data: {values: ${btoa('a: 1\nb: "hunter2')}}`,
    );
    expect((await berth(['values'], `${text}---\n${broken}`)).stderr).toMatch(
      /^<stdin>:9: error: Secret shop-dev\/s: line 2 of its text(?!.*hunter)/,
    );
  });
});

it('fails when what --with names is invalid and the input depends on it, and only then', async () => {
  const GROUP = 'cpet.belastingdienst.nl/v1alpha2';
  const [config, shop] = readFileSync(PROJECTS, 'utf8').split('---\n');
  const path = folderWith({
    'config.yaml': config,
    'bad-config.yaml': config.replace("'^(https|ssh)://'", "'(open'"),
    'bad-shop.yaml': shop.replace('roles: [view]', 'roles: [nope]'),
  });
  const validate = (input, ...names) =>
    berth(
      ['validate', ...names.flatMap(name => ['--with', path(name)])],
      input,
    );
  expect(await validate(shop, 'bad-config.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bad-config.yaml:\d+: error: PaasConfig/),
  });
  const nested = resource(GROUP, 'PaasNS', 'more', '');
  expect(await validate(nested, 'config.yaml', 'bad-shop.yaml')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bad-shop.yaml:\d+: error: Paas shop/),
  });
  expect(
    await validate(application('web'), 'config.yaml', 'bad-shop.yaml'),
  ).toMatchObject({ code: 0 });
});

it('warns of a bare number in a PaasConfig, and not of a count of bytes', async () => {
  const withMost = amount =>
    resource(
      'cpet.belastingdienst.nl/v1alpha2',
      'PaasConfig',
      'paas-config',
      `spec:\n  decryptKeySecret: {name: a, namespace: b}\n  maxAllowedSubmittedQuota: {maxQuota: {limits.memory: ${amount}}}`,
    );
  expect(await berth(['validate'], withMost(128))).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/warning: .*did you mean 128Gi\?/),
  });
  for (const amount of [134217728, 0])
    expect(
      await berth(['validate', '--strict'], withMost(amount)),
    ).toMatchObject({ code: 0 });
});

it('seals for one Paas with a key that it made, and replaces no key', async () => {
  const path = folderWith();
  const keygen = () =>
    berth(['keygen', '--dir', path('keys'), '--bits', '2048']);
  const [privateFile, publicFile] = (await keygen()).stdout.split('\n');
  expect(statSync(privateFile).mode & 0o077).toBe(0);
  expect(await keygen()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists'),
  });
  writeFileSync(
    path('other.pem'),
    readFileSync(publicFile, 'utf8')
      .replaceAll('PUBLIC', 'RSA PUBLIC')
      .replaceAll('\n', '\r\n'),
  );

  const secret = 'blåbær\n'.repeat(40);
  for (const key of [publicFile, path('other.pem')]) {
    const sealed = Buffer.from(
      (await berth(['seal', '--paas', 'shop', '--key', key], secret)).stdout,
      'base64',
    );
    const open = label =>
      Buffer.concat(
        [0, 256, 512].map(at =>
          privateDecrypt(
            {
              key: createPrivateKey(readFileSync(privateFile)),
              padding: constants.RSA_PKCS1_OAEP_PADDING,
              oaepHash: 'sha512',
              oaepLabel: Buffer.from(label),
            },
            sealed.subarray(at, at + 256),
          ),
        ),
      ).toString();
    expect(open('shop')).toBe(secret);
    expect(() => open('billing')).toThrow();
  }
  expect(
    (await berth(['seal', '--paas', 'shop', '--key', privateFile], secret))
      .stderr,
  ).toContain('is not an RSA public key');
});

it('warns of a missing Secret only where the input has others', async () => {
  const web = application(
    'web',
    '  envFrom: [{secret: db}, {configMap: settings}]',
  );
  const secret = name => resource('v1', 'Secret', name, 'stringData: {a: b}');
  const validate = (...documents) =>
    berth(['validate', '-'], documents.join('---\n'));
  for (const others of [[], [secret('db')]])
    expect((await validate(web, ...others)).stderr).not.toContain(
      'there is no',
    );
  const { code, stderr } = await validate(web, secret('bd'));
  expect([code, stderr.match(/there is no \w+ \w+/g)]).toEqual([
    0,
    ['there is no Secret db'],
  ]);
});
