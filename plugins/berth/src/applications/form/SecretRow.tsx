import { useContext } from 'react';
import { looksLikeCredential } from '@berth/manifests';
import {
  isEmpty,
  isMap,
  setAt,
  textAt,
  type Draft,
  type WidgetProps,
} from '../../editor';
import { Field } from '../../editor/fields/Field';
import { FieldFold } from '../../editor/fields/FieldFold';
import { useForm, useNode } from '../../editor/fields/FormContext';
import { ObjectBody } from '../../editor/fields/ObjectBody';
import { Remarks } from '../../editor/fields/Remarks';
import { Health } from '../../layout/Health';
import { Stack } from '../../layout/Stack';
import { TickBox } from '../../layout/TickBox';
import type { Value } from '../config/Value';
import { ValueInput } from '../config/ValueInput';
import { keyIn, ownKeysOf, ownSecretOf, SLOTS } from './secretSlots';
import { SecretValuesContext } from './useSecretValues';

const ROWS = {
  env: {
    tick: 'Keep the value secret',
    input: 'Secret value',
    namedBy: 'name',
    sources: ['value', 'valueFrom'],
  },
  filesFrom: {
    tick: 'Mount one secret file, given here',
    input: 'Secret content',
    namedBy: 'mountPath',
    sources: [
      'configMap',
      'secret',
      'emptyDir',
      'persistentVolumeClaim',
      'subPath',
    ],
  },
};

/** A variable or a mount, whose value can be marked secret. It then reads a key of the resource's own Secret. */
export function SecretRow(props: WidgetProps) {
  const { path, label, hint, value, resource, onChange } = props;
  const node = useNode(path);
  const { initial } = useForm();
  const secrets = useContext(SecretValuesContext);
  if (!secrets || !isMap(value ?? {}))
    return (
      <Field {...{ label, value, onChange }} node={{ ...node, hint: {} }} />
    );

  const list = path.at(-2) as keyof typeof ROWS;
  const { tick, input, namedBy, sources } = ROWS[list];
  const slot = SLOTS[list];
  const secret = ownSecretOf(resource);
  const key = keyIn(value, slot, secret) ?? '';
  const isKept = ownKeysOf(initial).has(key);
  const isSecret = isKept || secrets.values.has(key);
  const [name, plain] = [namedBy, 'value'].map(field => textAt(value, [field]));

  const hold = (at: string, next: Value | undefined) =>
    secrets.setValues(last => {
      const all = new Map(last);
      if (next) all.set(at, next);
      else all.delete(at);
      return all;
    });
  const bare = sources.reduce(
    (row, field) => setAt(row, [field], undefined),
    value as Draft,
  );
  const mark = () => {
    const free = freeKey(name!, ownKeysOf(resource));
    if (plain || !ownKeysOf(initial).has(free)) hold(free, { text: plain });
    onChange(setAt(setAt(bare, slot.secret, secret), slot.key, free));
  };
  const unmark = () => {
    hold(key, undefined);
    const typed = list === 'env' && secrets.values.get(key)?.text;
    const row = setAt(bare, ['value'], typed || undefined);
    onChange(isEmpty(row) ? undefined : row);
  };
  const hidden = (isSecret ? sources : []).map(field => [
    `${node.pattern}.${field}`,
    { hidden: true },
  ]);

  return (
    <FieldFold title={label} paths={[path]} open={hint.open}>
      <Stack>
        <Remarks node={node} />
        <ObjectBody
          {...{ value, onChange }}
          node={{
            ...node,
            hints: { ...node.hints, ...Object.fromEntries(hidden) },
          }}
        />
        {isSecret && (
          <ValueInput
            isSecret
            label={input}
            isKept={isKept}
            value={secrets.values.get(key) ?? {}}
            help={`Saving sets the key ${key} of the Secret ${secret}.`}
            onChange={next => hold(key, isEmpty(next) ? undefined : next)}
          />
        )}
        {looksLikeCredential(name, plain) && (
          <div role="status">
            <Health
              level="warning"
              text="This looks like a credential"
              detail="Viewers of the namespace can read a plain value."
            />
          </div>
        )}
        <TickBox
          label={tick}
          checked={isSecret}
          disabled={!isSecret && !name}
          onChange={isOn => (isOn ? mark() : unmark())}
        />
      </Stack>
    </FieldFold>
  );
}

/** From a variable's name or the end of a path. */
function freeKey(name: string, taken: Set<string>): string {
  const last = name.split('/').findLast(Boolean) ?? 'file';
  const wanted = last.replace(/[^-\w.]|^\.(?=\.|$)/g, '_').slice(0, 200);
  let key = wanted;
  for (let nth = 2; taken.has(key); nth++) key = `${wanted}-${nth}`;
  return key;
}
