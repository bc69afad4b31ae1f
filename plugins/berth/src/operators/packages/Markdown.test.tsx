import { render } from '@testing-library/react';
import { StatusPanels } from '../apps/StatusPanels';
import { Markdown } from './Markdown';

// eslint-disable-next-line no-script-url -- what must not become a link
const SCRIPT = 'javascript:alert(1)';
const linksIn = container =>
  [...container.querySelectorAll('a')].map(({ href }) => href);

it('draws Markdown with no HTML, no images, and only http links', () => {
  const text = `# Title\n<script>1</script><img src=x onerror=1>\n\n[a](${SCRIPT}) [b](data:text/html,1) [c](/api) ![d](https://example.com/d.png) [e](https://example.com/e)`;
  const { container } = render(<Markdown text={text} />);
  expect(container.querySelector('h3').textContent).toBe('Title');
  expect(container.querySelector('script, img')).toBeNull();
  expect(linksIn(container)).toEqual(['https://example.com/e']);
});

it.each([
  '>'.repeat(20_000),
  '- '.repeat(20_000),
  '*a '.repeat(20_000),
  '['.repeat(20_000),
])('shows tangled text %# as it is', text => {
  expect(
    render(<Markdown text={text} />).container.querySelector('pre').textContent,
  ).toBe(text);
});

it('shows a status by its descriptors, with 0 and false as values and no link to script', () => {
  const descriptor = (path, urn) => ({
    path,
    urns: [`urn:alm:descriptor:${urn}`],
  });
  const { container } = render(
    <StatusPanels
      app={{
        status: {
          size: 0,
          paused: false,
          url: SCRIPT,
          token: 'x',
          pods: { ready: ['a'], down: 3 },
          nodes: [{ id: 1 }, { id: 2 }],
          conditions: 'odd',
        },
        statusDescriptors: [
          descriptor('size', 'com.tectonic.ui:podCount'),
          descriptor('paused', 'text'),
          descriptor('url', 'org.w3:link'),
          descriptor('token', 'com.tectonic.ui:hidden'),
          descriptor('pods', 'com.tectonic.ui:podStatuses'),
          descriptor('nodes[0].id', 'unknown'),
          descriptor('gone.deeper', 'text'),
        ],
      }}
    />,
  );
  expect(
    [...container.querySelectorAll('dd')].map(each => each.textContent),
  ).toEqual(['0', 'false', SCRIPT, '1 of 1 ready: a', '12', 'None']);
  expect(linksIn(container)).toEqual([]);
});
