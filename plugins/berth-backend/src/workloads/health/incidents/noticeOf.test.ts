import fc from 'fast-check';
import { noticeOf } from './noticeOf';

const noticeWith = text =>
  noticeOf(
    {
      id: 'a',
      cluster: text,
      noun: text,
      object: { name: text, namespace: 'shop' },
      news: 'degraded',
    },
    { problem: text },
  );

it('leaves nothing for Markdown, HTML or Slack to act on', () => {
  const markup = fc.constantFrom(
    '[pay](https://example.com)',
    '<!channel>',
    '<img src=x>',
    'www.example.com',
    'a@example.com',
    '\n# ',
    '- ',
    '1. ',
    '**`_~|&lt;',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(markup, fc.string())), parts => {
      const { title, description } = noticeWith(parts.join(''));
      for (const text of [title, description])
        expect(text).not.toMatch(/[[\]<>*`_~|&#@:\\\n]|\.\w|^[-\d]/);
    }),
    { seed: 16 },
  );
});

it("fits the longest name into the inbox's columns", () => {
  expect(noticeWith('a.'.repeat(126)).title).toMatch(/^.{1,240} is degraded$/);
});
