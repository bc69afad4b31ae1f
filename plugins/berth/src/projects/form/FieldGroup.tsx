import type { ReactNode } from 'react';
import type { Path } from '../../editor';
import { findingsUnder, useForm } from '../../editor/fields/FormContext';
import { Remarks } from '../../editor/fields/Remarks';
import { useFieldStyles } from '../../editor/fields/useFieldStyles';
import { childOf, labelOf, type FieldNode } from '../../editor/model/FieldNode';

/** The editor's node at `path`, with which a widget can draw its ordinary fields. */
export function useNode(path: Path): FieldNode {
  return path.reduce(childOf, useForm().root);
}

/** Makes the function that words the findings at a path, and with `deep` those below it too. */
export function useFaults() {
  const { findings } = useForm();
  return (path: Path, { deep = true } = {}) =>
    findingsUnder(findings, path)
      .filter(finding => deep || finding.path.length === path.length)
      .map(({ message }) => message)
      .join('; ');
}

export function FieldGroup({
  path,
  children,
}: {
  path: Path;
  children: ReactNode;
}) {
  const classes = useFieldStyles();
  const node = useNode(path);
  return (
    <fieldset className={classes.group}>
      <legend className={classes.legend}>{labelOf(node)}</legend>
      <Remarks node={node} />
      {children}
    </fieldset>
  );
}
