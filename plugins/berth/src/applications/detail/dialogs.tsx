import { useState, type ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import { useNavigate } from 'react-router-dom';
import { DeleteDialog } from '../../delivery/DeleteDialog';
import {
  DiffView,
  EditDialog,
  getAt,
  isEmpty,
  isSame,
  setAt,
  type Draft,
  type Edit,
} from '../../editor';
import { Prose } from '../../layout/Prose';
import { TextBox } from '../../layout/TextBox';
import type { DeployableProps } from '../DeployablePage';
import { QuotaFit } from '../form/QuotaFit';
import { usePages } from '../paths';
import { useChange } from '../useChange';
import { rangeOf, withRange } from './replicas';

export type DialogProps = DeployableProps & { onClose(): void };

const REPLICAS = ['spec', 'replicas'];

/** Shows the diff before it is saved. */
function DiffDialog({
  address,
  children,
  label,
  edit,
  isReady,
  onClose,
}: DialogProps & {
  label: string;
  edit: Edit;
  isReady?: boolean;
  children: ReactNode;
}) {
  return (
    <EditDialog
      {...{ edit, isReady, onClose }}
      title={`${label}: ${address.name}`}
      confirmLabel={label}
    >
      {children}
      <DiffView
        label="Changes"
        before={edit.base.manifest}
        after={edit.draft}
      />
    </EditDialog>
  );
}

/** Replaces the manifest with `changed`. */
export function ChangeDialog({
  changed,
  ...props
}: DialogProps & { label: string; changed: Draft; children: ReactNode }) {
  const edit = useChange(props, {
    start: { draft: changed },
    preview: undefined,
  });
  return <DiffDialog {...props} edit={edit} isReady={edit.isChanged} />;
}

type Range<T> = Record<'min' | 'max', T>;

export function ScaleDialog(props: DialogProps) {
  // The text stands for as long as the draft has the replicas that it was typed over.
  const [last, setLast] = useState<{ text: Range<string>; of: unknown }>();
  const edit = useChange(props, { hasOtherInput: Boolean(last) });
  const replicas = getAt(edit.draft, REPLICAS);
  const isFixed = getAt(edit.draft, ['spec', 'stateful', 'enabled']) === true;
  const range = rangeOf(replicas);
  const typed =
    last && isSame(last.of, [replicas, edit.discards])
      ? last.text
      : { min: `${range.min}`, max: `${range.max}` };
  const read = ({ min, max }: Range<string>) =>
    [min, isFixed ? min : max].map(text =>
      /^\d{1,6}$/.test(text.trim()) ? Number(text) : undefined,
    );
  const type = (text: Range<string>) => {
    const [min, max] = read(text);
    const next = isEmpty(faultsOf(min, max))
      ? withRange(getAt(edit.base.manifest, REPLICAS), min!, max!)
      : replicas;
    setLast({ text, of: [next, edit.discards] });
    edit.setDraft(setAt(edit.draft, REPLICAS, next));
  };
  const faults = faultsOf(...read(typed));
  const input = (key: 'min' | 'max', label: string) => (
    <TextBox
      label={label}
      inputProps={{ inputMode: 'numeric' }}
      value={typed[key]}
      fault={faults[key]}
      onChange={text => type({ ...typed, [key]: text })}
    />
  );
  return (
    <DiffDialog {...props} label="Scale" edit={edit} isReady={isEmpty(faults)}>
      <Prose>
        {!isFixed && 'The autoscaler keeps the count within this range. '}
        With 0 pods it is stopped.
      </Prose>
      <Box display="flex" gridGap={16}>
        {input('min', isFixed ? 'Pods' : 'Fewest pods')}
        {!isFixed && input('max', 'Most pods')}
      </Box>
      <QuotaFit lines={edit.preview.value?.quota ?? []} />
    </DiffDialog>
  );
}

function faultsOf(min?: number, max?: number): { min?: string; max?: string } {
  const whole = 'must be a whole number';
  if (min === undefined) return { min: whole };
  if (max === undefined) return { max: whole };
  if (max < min) return { max: `must be at least ${min}` };
  return min === 0 && max > 0
    ? { max: 'must be 0 too, since the autoscaler cannot start from no pods' }
    : {};
}

export function DeleteDeployable({
  address,
  details,
  refresh,
  onClose,
}: DialogProps) {
  const pages = usePages();
  const navigate = useNavigate();
  const objects = details.objects.map(({ kind, name }) => `${kind} ${name}`);
  const callers = details.calls
    .filter(
      ({ direction, verdict }) => direction === 'in' && verdict === 'allowed',
    )
    .map(({ party }) => party.name);
  return (
    <DeleteDialog
      {...{ refresh, onClose }}
      name={address.name}
      place={address}
      managed={details}
      stored={details}
      remove={(write, version) =>
        write('deleteDeployable', { ...address, query: { version } })
      }
      onSaved={() => navigate(pages.list(address.cluster))}
    >
      <Prose>
        This cannot be undone.
        {objects.length > 0 && ` These go with it: ${objects.join(', ')}.`}
        {callers.length > 0 && ` It is reached by ${callers.join(', ')}.`}
      </Prose>
    </DeleteDialog>
  );
}
