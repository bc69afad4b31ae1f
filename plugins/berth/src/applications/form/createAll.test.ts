import { createAll } from './createAll';

const manifests = ['a', 'b'].map(name => ({
  kind: 'Routing',
  metadata: { name, namespace: 'shop' },
}));

function cluster(refuses) {
  const stored = [];
  const create = async ({ metadata: { name } }, { dryRun }) => {
    if (stored.includes(name) || refuses(name, dryRun))
      throw new Error('refused');
    if (!dryRun) stored.push(name);
  };
  return { stored, create };
}

it('creates nothing when one document is refused, and names it', async () => {
  const { stored, create } = cluster(name => name === 'b');
  await expect(createAll(manifests, create, new Set())).rejects.toThrow(
    'Routing b: refused. Created so far: nothing.',
  );
  expect(stored).toEqual([]);
});

it('goes on from where a failed attempt stopped', async () => {
  let isDown = true;
  const { stored, create } = cluster(
    (name, dryRun) => isDown && name === 'b' && !dryRun,
  );
  const created = new Set();
  await expect(createAll(manifests, create, created)).rejects.toThrow(
    'so far: Routing a in shop',
  );
  isDown = false;
  await createAll(manifests, create, created);
  expect(stored).toEqual(['a', 'b']);
});
