import fc from 'fast-check';
import { inventory, item, pod, view } from '../__testUtils__/objects';
import { dashboardLink } from './dashboardLink';
import { imageVersions, splitImage } from './images';
import { httpUrl, routesOf } from './links';
import { topologyOf } from './topology';
import { usageOf } from './usage';

describe('links', () => {
  it.each([
    // eslint-disable-next-line no-script-url
    'javascript:alert(1)',
    'data:text/html,x',
    '//example.com',
    'https://a.example@b.example',
    'https://example.com and more',
    'https://[',
  ])('leaves %s as text', value => {
    expect(httpUrl(value)).toBeUndefined();
  });

  it('links an Ingress by https where it has a certificate, and never a pattern', () => {
    const rule = (host, path) => ({
      host,
      http: { paths: [{ path, backend: { service: { name: 'web' } } }] },
    });
    const spec = {
      tls: [{ hosts: ['*.shop.example'] }],
      rules: [
        rule('www.shop.example', '/cart'),
        rule('plain.example'),
        rule('*.shop.example', '/'),
        rule('plain.example', '/api(/|$)'),
      ],
    };
    expect(
      routesOf(item('ingresses', 'web', { spec })).map(
        ({ address }) => httpUrl(address)?.href,
      ),
    ).toEqual([
      'https://www.shop.example/cart',
      'http://plain.example/',
      undefined,
      undefined,
    ]);
  });
});

describe('dashboard links', () => {
  const dashboardParameters = {
    projectId: 'p',
    region: 'r',
    clusterName: 'c',
    subscriptionId: 's',
    resourceGroup: 'g',
  };
  const link = (dashboardApp, name = 'web', url = 'https://d.example/base') =>
    dashboardLink(
      { name: 'local', dashboardUrl: url, dashboardApp, dashboardParameters },
      item('deployments', name),
    );

  it.each([
    [undefined, 'https://d.example/base/#/deployment/shop/web?namespace=shop'],
    ['rancher', 'https://d.example/base/explorer/apps.deployment/shop/web'],
    ['openshift', 'https://d.example/base/k8s/ns/shop/deployments/web'],
    [
      'headlamp',
      'https://d.example/base?to=%2Fc%2Fc%2Fdeployments%2Fshop%2Fweb',
    ],
    [
      'gke',
      'https://console.cloud.google.com/kubernetes/deployment/r/c/shop/web/overview?project=p',
    ],
    [
      'aks',
      expect.stringMatching(
        /^https:\/\/portal\.azure\.com\/#blade.*managedClusters%2Fc\/resource\/.*%22web%22/,
      ),
    ],
    ['eks', undefined],
    ['constructor', undefined],
  ])('follows the format of %s', (app, expected) => {
    expect(link(app)).toEqual(expected);
  });

  it('gives none for a dashboard that is not http(s)', () => {
    for (const app of ['standard', 'rancher', 'openshift', 'headlamp'])
      expect(link(app, 'web', 'data:text/html,x')).toBeUndefined();
  });

  it('keeps any name within one segment', () => {
    fc.assert(
      fc.property(fc.string(), text => {
        const url = new URL(link('openshift', `x${text}`));
        expect(
          url.pathname.split('/').slice(6).map(decodeURIComponent),
        ).toEqual([`x${text}`]);
      }),
      { seed: 1 },
    );
  });
});

describe('usage', () => {
  const sized = (name, ...resources) =>
    pod(name, {
      spec: { containers: resources.map(each => ({ resources: each })) },
    });
  const bounds = { requests: { memory: '100Mi' }, limits: { memory: '200Mi' } };
  const MI = 2 ** 20;

  it('sums the containers of the pods that have metrics', () => {
    const pods = [sized('a', bounds, bounds), sized('b', bounds)];
    expect(usageOf(pods, { 'pods/a': { memory: MI } }, 'memory')).toEqual({
      used: MI,
      request: 200 * MI,
      limit: 400 * MI,
      partial: { measured: 1, of: 2 },
    });
  });

  it('has no limit if one container has none', () => {
    expect(usageOf([sized('a', bounds, {})], {}, 'memory')).toEqual({
      request: 100 * MI,
    });
  });
});

describe('images', () => {
  it("does not take a registry's port for a tag", () => {
    expect(splitImage('registry.example:5000/web')).toEqual({
      name: 'registry.example:5000/web',
      version: 'latest',
    });
  });

  it('lists the versions that each cluster asks for or still runs', () => {
    const wanted = item('deployments', 'web', {
      spec: { template: { spec: { containers: [{ image: 'web:2' }] } } },
    });
    expect(
      imageVersions([
        inventory(wanted, pod('a')),
        inventory(),
        inventory(pod('a')),
      ]),
    ).toEqual([{ name: 'web', versions: [['2', '1'], [], ['1']] }]);
  });
});

describe('topology', () => {
  const arrows = items => {
    const shown = view(items);
    const { nodes, edges } = topologyOf(shown.inventory, shown.stateOf);
    const label = id => nodes.find(node => node.id === id).label;
    return edges.map(({ from, to }) => `${label(from)} > ${label(to)}`).sort();
  };
  const service = item('services', 'svc', {
    spec: { selector: { app: 'web' } },
  });

  it('runs from the Ingress to the pods, and groups many pods by state', () => {
    const deployment = item('deployments', 'web');
    const owner = item('replicasets', 'web-1', { owner: deployment });
    const ingress = item('ingresses', 'door', {
      spec: { defaultBackend: { service: { name: 'svc' } } },
    });
    const pods = Array.from({ length: 499 }, (_, n) => pod(`p${n}`, { owner }));
    const odd = pod('odd', { owner, container: {} });
    expect(arrows([ingress, service, deployment, owner, odd, ...pods])).toEqual(
      ['door > svc', 'svc > web', 'web > 499 pods', 'web > odd'],
    );
  });

  const custom = (apiVersion, kind, fields) =>
    item('customresources', 'door', { apiVersion, kind, ...fields });
  const host = 'shop.example';

  it.each([
    [
      'skiperator.kartverket.no/v1alpha1',
      'Routing',
      {
        hostname: `${host}+own-tls`,
        routes: [
          { pathPrefix: '/', targetApp: 'svc' },
          { pathPrefix: '/other', targetApp: 'other' },
        ],
      },
    ],
    [
      'gateway.networking.k8s.io/v1',
      'HTTPRoute',
      {
        hostnames: [host],
        parentRefs: [{}],
        rules: [{ backendRefs: [{ name: 'svc' }] }],
      },
    ],
    [
      'networking.istio.io/v1',
      'VirtualService',
      {
        hosts: [host],
        gateways: ['public'],
        http: [{ route: [{ destination: { host: 'svc' } }] }],
      },
    ],
    ['route.openshift.io/v1', 'Route', { host, to: { name: 'svc' } }],
  ])('starts at the address that a %s %s serves', (apiVersion, kind, spec) => {
    expect(arrows([service, custom(apiVersion, kind, { spec })])).toEqual([
      'door > svc',
      'shop.example > door',
    ]);
  });

  it("leads from an Application's address to its Service, past the route that is made of it", () => {
    const owner = item('customresources', 'svc', {
      apiVersion: 'skiperator.kartverket.no/v1alpha1',
      kind: 'Application',
      status: { hostnames: [host] },
    });
    const made = custom('route.openshift.io/v1', 'Route', {
      owner,
      spec: { host, to: { name: 'svc' } },
    });
    expect(arrows([service, owner, made])).toEqual(['shop.example > svc']);
  });

  it('shows bare pods, and a custom resource that runs pods', () => {
    const rollout = item('customresources', 'canary');
    const owner = item('replicasets', 'canary-1', { owner: rollout });
    expect(
      arrows([service, pod('bare'), rollout, owner, pod('a', { owner })]),
    ).toEqual(['canary > a', 'svc > bare', 'svc > canary']);
  });
});

it('reads a state in plain text from a custom resource of any shape', () => {
  const status = fc.oneof(
    fc.jsonValue(),
    fc.record({
      phase: fc.jsonValue(),
      conditions: fc.array(
        fc.oneof(
          fc.jsonValue(),
          fc.record({ type: fc.constant('Ready'), message: fc.jsonValue() }),
        ),
      ),
    }),
  );
  fc.assert(
    fc.property(status, value => {
      const custom = item('customresources', 'x', {
        kind: 'Service',
        status: value,
      });
      const { text = '', detail = '' } = view([custom]).stateOf(custom) ?? {};
      expect([typeof text, typeof detail]).toEqual(['string', 'string']);
    }),
    { seed: 1 },
  );
});
