import fc from 'fast-check';
import { replyParts } from './replyParts';

it('reads as the JSON of the whole reply', () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 3 });
  const item = fc.record(
    {
      resources: list,
      podMetrics: list,
      cluster: fc.record({ name: fc.string() }),
      staleForMs: fc.option(fc.nat(), { nil: undefined }),
    },
    { requiredKeys: ['resources', 'podMetrics'] },
  );
  const reply = fc.record(
    { items: fc.array(item, { maxLength: 3 }), errors: list },
    { requiredKeys: ['items'] },
  );
  fc.assert(
    fc.property(reply, value => {
      expect(
        JSON.parse(Buffer.concat(replyParts(value)).toString()),
      ).toStrictEqual(JSON.parse(JSON.stringify(value)));
    }),
    { seed: 1 },
  );
});
