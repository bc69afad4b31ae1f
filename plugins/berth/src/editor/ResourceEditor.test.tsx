import { useState } from 'react';
import {
  act,
  fireEvent,
  render,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import { BerthError } from '@berth/plugin-berth-common';
import { ResourceEditor } from './ResourceEditor';

jest.mock('./yaml/YamlEditor');

const text = { type: 'string' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const SPEC = object({
  size: { type: 'integer', default: 3 },
  ratio: { type: 'number' },
  debug: { type: 'boolean', default: true },
  port: { 'x-kubernetes-int-or-string': true },
  script: text,
  tags: { type: 'object', additionalProperties: text },
  extra: { 'x-kubernetes-preserve-unknown-fields': true },
  users: {
    type: 'array',
    items: object({ login: text, role: text }, { required: ['login'] }),
  },
  backup: object({ keep: { type: 'integer', default: 7 }, target: text }),
  probe: object(
    { path: text, scheme: text },
    { default: { path: '/', scheme: 'http' } },
  ),
  storage: object(
    { disk: text, bucket: text },
    { oneOf: [{ required: ['disk'] }, { required: ['bucket'] }] },
  ),
});
const HEAD = {
  apiVersion: 'example.com/v1',
  kind: 'Cache',
  metadata: { name: 'one', namespace: 'shop' },
};

function open({ spec = {}, schema = SPEC, ...props } = {}) {
  const state = { value: undefined, sent: [] };
  function Page() {
    const [value, setValue] = useState({ ...HEAD, spec });
    state.value = value;
    return (
      <ResourceEditor
        schema={{ properties: { spec: schema } }}
        value={value}
        onChange={setValue}
        submitLabel="Create"
        onSubmit={(...sent) => state.sent.push(sent)}
        {...props}
      />
    );
  }
  render(<Page />);
  return state;
}

const field = label => screen.getByLabelText(new RegExp(`^${label}\\W*$`));
const type = (label, value) =>
  fireEvent.change(field(label), { target: { value } });
const click = label =>
  fireEvent.click(screen.queryByText(label) ?? screen.getByLabelText(label));
const helpOf = label =>
  document.getElementById(field(label).getAttribute('aria-describedby'))
    ?.textContent;
const input = label =>
  screen.getAllByLabelText(label).find(each => each.tagName !== 'DIV');

it('hands back a value unchanged, with its empty and unknown parts', async () => {
  const spec = {
    size: 0,
    debug: false,
    port: '8080',
    script: '  a\n b\n',
    tags: {},
    users: [],
    extra: { a: [null, ''] },
    unknown: { deep: 'no' },
  };
  const state = open({ spec });
  click('YAML');
  click('Form');
  click('Create');
  await waitFor(() =>
    expect(state.sent).toStrictEqual([[{ ...HEAD, spec }, []]]),
  );
});

it('sends 0 and false, and no object that was only looked at or emptied again', () => {
  const state = open();
  click('Backup');
  expect(field('Keep')).toHaveAttribute('placeholder', 'Default: 7');
  type('Target', 'x');
  type('Target', '');
  click('Add to Users');
  click('Add to Tags');
  type('Size', '0');
  type('Debug', 'false');
  expect(state.value.spec).toStrictEqual({ size: 0, debug: false });
});

it("keeps the rest of an object's default when one of its fields is set", () => {
  const state = open();
  click('Probe');
  expect(field('Scheme')).toHaveAttribute('placeholder', 'Default: http');
  type('Path', '/up');
  expect(state.value.spec.probe).toStrictEqual({ path: '/up', scheme: 'http' });
});

it('reads a typed line by the type of its field, and misreads none', () => {
  const state = open();
  type('Port', ' 8080 ');
  type('Script', ' run ');
  expect(state.value.spec).toStrictEqual({ port: 8080, script: 'run' });
  type('Port', '25%');
  expect(state.value.spec.port).toBe('25%');
  type('Ratio', '0,5');
  type('Size', '0644');
  expect(helpOf('Ratio')).toBe('must be a number; did you mean 0.5?');
  expect(helpOf('Size')).toContain('420 if 0644 is octal');
});

it('keeps the lines of pasted text', () => {
  const state = open();
  fireEvent.paste(field('Script'), {
    clipboardData: { getData: () => 'a\r\n  b\r\n' },
  });
  expect(state.value.spec.script).toBe('a\n  b\n');
});

it('holds the form back while a key is repeated, and loses neither value', () => {
  const state = open({ spec: { tags: { a: '1' } } });
  click('Add to Tags');
  type('Value', '2');
  const rename = value =>
    fireEvent.change(screen.getAllByLabelText('Key')[1], { target: { value } });
  rename('a');
  click('Create');
  expect(state.sent).toEqual([]);
  rename('__proto__');
  expect(JSON.stringify(state.value.spec.tags)).toBe(
    '{"a":"1","__proto__":"2"}',
  );
});

it('takes any YAML where the schema has no type', () => {
  const state = open();
  type('Extra', 'a: [1');
  expect(helpOf('Extra')).toMatch(/^Line 1/);
  type('Extra', 'a: [1]');
  expect(state.value.spec).toStrictEqual({ extra: { a: [1] } });
});

it('sends one branch of a oneOf, and remembers the other', () => {
  const state = open({ spec: { storage: { disk: 'ssd' } } });
  expect(screen.queryByLabelText(/^Bucket/)).toBeNull();
  type('Given as', '1');
  type('Bucket', 'b');
  expect(state.value.spec.storage).toStrictEqual({ bucket: 'b' });
  type('Given as', '0');
  expect(state.value.spec.storage).toStrictEqual({ disk: 'ssd' });
});

it("puts the server's findings on their fields until those change, and lists the rest", async () => {
  open({
    spec: { users: [{ login: 'a' }], tags: { 'a.b/c': 'x' } },
    hints: { 'spec.size': { hidden: true } },
    onSubmit: () => {
      throw new BerthError('Refused', 400, {
        findings: [
          { field: 'spec.users[0].login', message: 'is taken' },
          { field: 'spec.tags.a.b/c', message: 'is odd' },
          { field: 'spec.backup.target', message: 'is needed' },
          { field: 'spec.size', message: 'is too small' },
        ],
      });
    },
  });
  click('Create');
  await screen.findByText('is needed');
  expect(helpOf('Login')).toBe('is taken');
  expect(helpOf('Value of a.b/c')).toBe('is odd');
  expect(
    within(screen.getByRole('alert')).getByText('spec.size: is too small'),
  ).toBeVisible();
  type('Login', 'b');
  expect(screen.queryByText('is taken')).toBeNull();
});

it('drops a refusal of the whole once what is sent besides the value changes', async () => {
  const editor = key => (
    <ResourceEditor
      value={HEAD}
      alsoSent={{ key }}
      onChange={() => {}}
      submitLabel="Create"
      onSubmit={() => Promise.reject(new Error('The key is missing'))}
    />
  );
  const { rerender } = render(editor(''));
  click('Create');
  await screen.findByText('The key is missing');
  rerender(editor(''));
  expect(screen.getByText('The key is missing')).toBeVisible();
  rerender(editor('pasted'));
  expect(screen.queryByText('The key is missing')).toBeNull();
});

it('marks a blank required field only once the user submits', () => {
  const state = open({ spec: { users: [{ role: 'a' }] } });
  expect(screen.queryByText('is required')).toBeNull();
  click('Create');
  expect(helpOf('Login')).toBe('is required');
  expect(state.sent).toEqual([]);
});

it('keeps the comments and other documents of a paste through a change in the form', async () => {
  const state = open({ sendsAll: true });
  const cache = name =>
    `apiVersion: example.com/v1\nkind: Cache\nmetadata:\n  name: ${name}\n`;
  click('YAML');
  type(
    'Text',
    `\ufeff---\nkind: Secret\n---\n${cache('a')}spec:\n  size: 1 # small\n---\n${cache('b')}`.replaceAll(
      '\n',
      '\r\n',
    ),
  );
  expect(
    screen.getByText(/Sent: Cache a, Cache b. Not sent: Secret/),
  ).toBeVisible();
  click('Form');
  type('Size', '2');
  click('YAML');
  expect(input('Text').value).toContain('size: 2 # small');
  click('Create');
  await waitFor(() => expect(state.sent).toHaveLength(1));
  expect(state.sent[0]).toMatchObject([
    { metadata: { name: 'a', namespace: 'shop' }, spec: { size: 2 } },
    [{ metadata: { name: 'b', namespace: 'shop' } }],
  ]);
});

it('names the line of broken YAML, keeps the text and sends nothing', () => {
  const state = open();
  click('YAML');
  type('Text', 'kind: Cache\nspec:\n\tsize: 1\n');
  expect(
    screen.getByText(/^Line 3: .*a tab is used as indentation/),
  ).toBeVisible();
  click('Form');
  click('Create');
  expect(input('Text').value).toContain('\tsize');
  expect(state.sent).toEqual([]);
});

it('orders, groups and hides fields by their hints', () => {
  open({
    schema: object({
      a: text,
      b: text,
      c: { ...text, default: 'on' },
      d: text,
      e: text,
    }),
    hints: {
      'spec.c': { order: 1, label: 'Mode' },
      'spec.b': { shownWhen: { path: 'spec.c', equals: 'on' } },
      'spec.d': { advanced: true },
      'spec.e': { widget: ({ label }) => <p>Own {label}</p> },
    },
  });
  const labels = () =>
    [...document.querySelectorAll('label')].map(
      each => each.firstChild.textContent,
    );
  expect(labels()).toEqual(['Namespace', 'Name', 'Mode', 'B', 'A']);
  type('Mode', 'off');
  click('Advanced');
  expect(labels()).toEqual(['Namespace', 'Name', 'Mode', 'A', 'D']);
  expect(screen.getByText('Own E')).toBeVisible();
});

it('reads no more of a schema than it draws', () => {
  const endless = () => ({
    type: 'object',
    get properties() {
      return { name: text, left: endless(), right: endless() };
    },
  });
  open({ schema: endless() });
  expect(document.querySelectorAll('input')).toHaveLength(3);
});

it('adds an item before the one that stays last, and moves items', () => {
  const state = open({
    spec: { users: [{ login: 'rest' }] },
    hints: {
      'spec.users': {
        ordered: true,
        staysLast: user => user?.login === 'rest',
      },
    },
  });
  const logins = () => state.value.spec.users.map(({ login }) => login);
  click('Add to Users');
  fireEvent.change(screen.getAllByLabelText(/^Login/)[0], {
    target: { value: 'ann' },
  });
  expect(logins()).toEqual(['ann', 'rest']);
  fireEvent.click(screen.getByTitle('Move Users 2 up'));
  expect(logins()).toEqual(['rest', 'ann']);
  expect(screen.getByTitle('Move Users 1 up')).toBeDisabled();
});

it('takes the best match on Enter in a picker, and never sends the form', () => {
  const state = open({
    hints: { 'spec.script': { suggestions: ['my-web', 'web', 'worker'] } },
  });
  const picker = input('Script');
  for (const [typed, taken] of [
    ['wor', 'worker'],
    ['web', 'web'],
    ['other', 'other'],
  ]) {
    act(() => picker.focus());
    fireEvent.change(picker, { target: { value: typed } });
    expect(fireEvent.keyDown(picker, { key: 'Enter' })).toBe(false);
    expect(state.value.spec.script).toBe(taken);
  }
});
