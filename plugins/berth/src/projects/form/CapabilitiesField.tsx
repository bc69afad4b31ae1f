import { formatPairs } from '@berth/health';
import type { ProjectOptions } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import FormHelperText from '@material-ui/core/FormHelperText';
import { getAt, setAt, type WidgetProps } from '../../editor';
import { FieldGroup } from '../../editor/fields/FieldGroup';
import { useFaults, useNode } from '../../editor/fields/FormContext';
import { ObjectBody } from '../../editor/fields/ObjectBody';
import { childOf } from '../../editor/model/FieldNode';
import { TickBox } from '../../layout/TickBox';
import { useFormFacts } from './FormFacts';
import { entriesOf } from './KeyedRows';

export function CapabilitiesField({ path, value, onChange }: WidgetProps) {
  const { capabilities } = useFormFacts().options;
  const node = useNode(path);
  const faultAt = useFaults();
  const change = (name: string, next: unknown) => {
    const all = setAt(value, [name], next);
    onChange(Object.keys(all).length > 0 ? all : undefined);
  };
  // One that is pasted, or no longer offered, can still be switched off.
  const names = new Set([
    ...capabilities.map(({ name }) => name),
    ...entriesOf(value).map(([name]) => name),
  ]);
  if (names.size === 0) return null;
  return (
    <FieldGroup node={node}>
      {[...names].map(name => {
        const offered = capabilities.find(each => each.name === name);
        const entry = getAt(value, [name]);
        const fault = faultAt([...path, name], { deep: !offered });
        return (
          <div key={name} role="group" aria-label={name}>
            <TickBox
              label={name}
              checked={entry !== undefined}
              onChange={isOn => change(name, isOn ? {} : undefined)}
            />
            <Box ml={4} mt={-1}>
              <FormHelperText error={Boolean(fault)}>
                {fault || (offered && describe(offered))}
              </FormHelperText>
              {offered && entry !== undefined && (
                <Box mt={2}>
                  <ObjectBody
                    node={childOf(node, name)}
                    value={entry}
                    onChange={next => change(name, next ?? {})}
                  />
                </Box>
              )}
            </Box>
          </div>
        );
      })}
    </FieldGroup>
  );
}

function describe({
  quota,
  permissions,
}: ProjectOptions['capabilities'][number]): string {
  return [
    Object.keys(quota).length > 0 &&
      `Gets a namespace with ${formatPairs(quota)}.`,
    permissions.length > 0 &&
      `Holds ${permissions.join(', ')} in the whole cluster.`,
  ]
    .filter(Boolean)
    .join(' ');
}
