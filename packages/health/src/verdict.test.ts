import fc from 'fast-check';
import {
  custom,
  deployment,
  event,
  ingress,
  looping,
  service,
} from './__testUtils__/cases';
import { factsOf, item, pod } from './__testUtils__/objects';
import { addressesOf, partsOf } from './objects/partsOf';
import { diagnose } from './rules/diagnose';
import { verdictOn } from './verdict';

function app(name, podOptions) {
  const root = deployment(name);
  const owner = item('replicasets', `${name}-1`, { owner: root });
  const metadata = { labels: { app: name } };
  return [
    root,
    owner,
    pod(`${name}-a`, { owner, metadata, ...podOptions }),
    service(name),
  ];
}

/** As the backend does it: one diagnosis of all, and a verdict on each root. */
function judge(roots, items, options) {
  const facts = factsOf(items, options);
  const diagnoses = Map.groupBy(diagnose(facts), ({ subject }) => subject);
  return roots.map(root => {
    const parts = partsOf([root], facts.inventory);
    const findings = [...parts].flatMap(part => diagnoses.get(part) ?? []);
    return {
      parts,
      findings,
      addresses: addressesOf(parts),
      ...verdictOn(parts, findings, facts),
    };
  });
}

const states = (...args) => judge(...args).map(({ state }) => state);

describe('apps on one route', () => {
  const [web, cart] = [app('web'), app('cart', { container: looping() })];

  it('each have their own address and health, and the route has those of all', () => {
    const door = ingress('door', ['web', 'cart']);
    expect(
      judge([web[0], cart[0], door], [...web, ...cart, door]),
    ).toMatchObject([
      { state: 'healthy', addresses: ['http://shop.example/web'] },
      { state: 'degraded', addresses: ['http://shop.example/cart'] },
      {
        state: 'degraded',
        addresses: ['http://shop.example/cart', 'http://shop.example/web'],
      },
    ]);
  });

  it("are none the worse for a path to another's missing Service", () => {
    const door = ingress('door', ['web', 'gone']);
    expect(states([web[0], door], [...web, door])).toEqual([
      'healthy',
      'degraded',
    ]);
  });

  it('are reached through a Routing whose routes are hidden, unless it was refused its hostname', () => {
    const routing = hostnames =>
      item('customresources', 'site', {
        apiVersion: 'skiperator.kartverket.no/v1alpha1',
        kind: 'Routing',
        spec: {
          hostname: 'shop.example',
          routes: [{ pathPrefix: '/web', targetApp: 'web' }],
        },
        status: { hostnames },
      });
    const served = routing(['shop.example']);
    const healthy = {
      state: 'healthy',
      addresses: ['https://shop.example/web'],
    };
    expect(judge([web[0], served], [...web, served])).toMatchObject([
      healthy,
      healthy,
    ]);
    expect(judge([web[0]], [...web, routing([])])[0].addresses).toEqual([]);
  });

  it('wait for the certificate of their host', () => {
    const door = ingress('door', ['web'], {
      tls: [{ hosts: ['*.example'], secretName: 'tls' }],
    });
    const conditions = [
      { type: 'Ready', status: 'False' },
      { type: 'Issuing', status: 'True' },
    ];
    const certificate = custom(
      'Certificate',
      { secretName: 'tls' },
      { conditions },
    );
    expect(judge([web[0]], [...web, door, certificate])).toMatchObject([
      { state: 'progressing', addresses: ['https://shop.example/web'] },
    ]);
  });
});

it.each([
  [{ host: 'shop.example', path: '/a', tls: {} }, ['https://shop.example/a']],
  [{ host: 'good.example@evil.example' }, []],
  [{ host: '*.example' }, []],
  [{ host: 'shop.example', path: '/(a|b)' }, []],
  [{ host: 'shop.example', path: '.evil.example' }, []],
])('makes an address of %j only if it is a plain one', (spec, addresses) => {
  expect(
    addressesOf([custom('Route', { to: { name: 'web' }, ...spec })]),
  ).toEqual(addresses);
});

it('is not healthy without evidence', () => {
  const [root] = app('web');
  const door = ingress('door', ['web']);
  const changed = deployment('web', {
    metadata: { generation: 2 },
    status: { observedGeneration: 1 },
  });
  expect(states([root], [root], { hidden: ['Pod'] })).toEqual(['unknown']);
  expect(states([door], [door], { hidden: ['Service'] })).toEqual(['unknown']);
  expect(states([changed], [changed])).toEqual(['progressing']);
});

it('lets an object of any shape spoil no more than its own app', () => {
  const volumes = [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }];
  const backendRefs = [{ name: 'odd', port: 80 }];
  const odd = [
    ...app('odd', { container: looping(), spec: { volumes } }),
    pod('pending', {
      container: {},
      status: { phase: 'Pending' },
      spec: { volumes },
    }),
    ingress('door', ['odd']),
    item('persistentvolumeclaims', 'data', {
      spec: {},
      status: { phase: 'Pending' },
    }),
    item('jobs', 'load', {
      spec: { template: { spec: {} } },
      status: {
        conditions: [{ type: 'Failed', status: 'True', message: 'x' }],
      },
    }),
    item('horizontalpodautoscalers', 'odd', {
      spec: {
        scaleTargetRef: { kind: 'Deployment', name: 'odd' },
        metrics: [],
      },
      status: { conditions: [] },
    }),
    custom(
      'HTTPRoute',
      { parentRefs: [{}], hostnames: ['a.example'], rules: [{ backendRefs }] },
      { parents: [{ conditions: [] }] },
    ),
    custom(
      'Certificate',
      { secretName: 's', dnsNames: ['a.example'] },
      { conditions: [{ type: 'Ready', status: 'False', message: 'x' }] },
    ),
  ];
  const pathsIn = (value, path) => [
    path,
    ...(value && typeof value === 'object'
      ? Object.entries(value).flatMap(([key, inner]) =>
          pathsIn(inner, [...path, key]),
        )
      : []),
  ];
  const places = odd
    .flatMap(({ object }, at) => pathsIn(object, [at, 'object']))
    // The API server vouches for these in every object.
    .filter(
      path =>
        !/^\d+,object(,metadata(,uid|,name|,namespace)?|,kind)?$/.test(
          path.join(),
        ),
    );
  const web = app('web');
  const events = { 'pods/odd-a': [event('BackOff', 'x')] };
  const junk = fc.oneof(
    fc.constantFrom(null, undefined, 7, 'x', [], [null], {}, { toString: 1 }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...places), junk, (path, value) => {
      const items = JSON.parse(JSON.stringify(odd));
      path.slice(0, -1).reduce((inner, key) => inner[key], items)[path.at(-1)] =
        value;
      const [whole, ...others] = judge([web[0], ...items], [...web, ...items], {
        events,
      });
      expect(whole.state).toBe('healthy');
      for (const { title, cause, evidence = '' } of others.flatMap(
        ({ findings }) => findings,
      ))
        expect([title, cause, evidence].map(each => typeof each)).toEqual([
          'string',
          'string',
          'string',
        ]);
    }),
    { seed: 1, numRuns: 2000 },
  );

  const misshapen = app('odd', { status: { conditions: 7 } });
  expect(states([web[0], misshapen[0]], [...web, ...misshapen])).toEqual([
    'healthy',
    'unknown',
  ]);
});

it('reads each object no more often in a large namespace than in a small one', () => {
  const readsPerApp = count => {
    let reads = 0;
    const names = Array.from({ length: count }, (_, at) => `app${at}`);
    const items = [
      ...names.flatMap(name => app(name, { container: looping() })),
      ingress('door', names),
    ].map(({ type, object }) => ({
      type,
      get object() {
        reads++;
        return object;
      },
    }));
    judge(
      items.filter(({ type }) => type === 'deployments'),
      items,
    );
    return reads / count;
  };
  expect(readsPerApp(400)).toBeLessThan(1.1 * readsPerApp(20));
});
