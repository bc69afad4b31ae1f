import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  type FormEvent,
  type ReactNode,
} from 'react';
import type { FieldFinding } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Tab from '@material-ui/core/Tab';
import { MainButton } from '../layout/ButtonLooks';
import { FlexRow } from '../layout/FlexRow';
import { Prose } from '../layout/Prose';
import { TabBar } from '../layout/TabBar';
import { FormContext, type Form } from './fields/FormContext';
import { ObjectBody } from './fields/ObjectBody';
import { useFieldStyles } from './fields/useFieldStyles';
import { FindingList } from './FindingList';
import { withRequiredObjects } from './model/checkValue';
import type { Hints, Section } from './model/hints';
import { hasField } from './model/layoutOf';
import { describePlaced } from './model/placeFinding';
import { rootOf } from './model/rootOf';
import type { Schema } from './model/Schema';
import { textAt, type Draft } from './model/values';
import { useSubmission } from './useSubmission';
import { DocumentChoice } from './yaml/DocumentChoice';
import { downloadYaml } from './yaml/downloadYaml';
import { useYamlView } from './yaml/useYamlView';
import { YamlPanel } from './yaml/YamlPanel';

export interface ResourceEditorProps {
  /**
   * Of the whole resource, as a CRD's `openAPIV3Schema`; for a TypeBox spec,
   * `{ properties: { spec } }`. The editor supplies `metadata` and leaves out
   * `status`. Without one, `spec` is typed as YAML.
   */
  schema?: Schema;
  /** Whether the kind has a namespace. It has by default. */
  namespaced?: boolean;
  hints?: Hints;
  /** The order and descriptions of the sections that `hints` name. */
  sections?: Section[];
  /** With `apiVersion` and `kind`. Store what `onChange` gives as it is. */
  value: Draft;
  onChange(value: Draft): void;
  /** Told whether there is input that is not in the value, such as broken YAML. It must be stable. */
  onUnreadable?(isUnreadable: boolean): void;
  /** Runs on every change, on a value of any shape. Its findings hold back `onSubmit`. */
  validate?(value: Draft): FieldFinding[];
  /** From elsewhere, such as a dry run. They are shown, and hold nothing back. */
  findings?: FieldFinding[];
  /** What `onSubmit` sends besides the value. A refusal that names no field lapses when it changes. */
  alsoSent?: unknown;
  /** Which pasted documents can be edited here. By default, those of the value's kind. */
  accepts?(document: Draft): boolean;
  /** Whether `onSubmit` sends all accepted documents of a paste. Otherwise the user picks one. */
  sendsAll?: boolean;
  /** Such as "Create". */
  submitLabel: string;
  /** Disables the button, and is shown beside it. */
  disabledReason?: string;
  /** Never runs twice at once. What it throws is shown, a `BerthError`'s findings on their fields. */
  onSubmit(value: Draft, others: Draft[]): unknown;
  /** More buttons, such as Cancel. */
  actions?: ReactNode;
  /** Drawn above the buttons in both views. */
  children?: ReactNode;
}

/**
 * A form and YAML, as two views of one resource. The value changes only where
 * the user changes it: defaults are shown and not written, and what has no
 * field is kept. A folded part of the form costs nothing.
 * That is why it is not rjsf, which writes defaults into the value and draws a
 * whole schema at once.
 */
export function ResourceEditor(props: ResourceEditorProps) {
  const {
    schema,
    hints,
    namespaced,
    value,
    onChange,
    onUnreadable,
    sendsAll = false,
  } = props;
  const classes = useFieldStyles();
  const root = useMemo(
    () => rootOf(schema, hints, namespaced),
    [schema, hints, namespaced],
  );
  const [initial] = useState(value);
  const [view, setView] = useState<'form' | 'yaml'>('form');
  const yaml = useYamlView({
    value,
    onChange,
    accepts: props.accepts ?? (document => document.kind === initial.kind),
    isOpen: view === 'yaml',
  });
  const [unreadable, setUnreadableIds] = useState<string[]>([]);
  const setUnreadable = useCallback(
    (id: string, is: boolean) =>
      setUnreadableIds(ids => (is ? [...ids, id] : ids.filter(i => i !== id))),
    [],
  );
  const isHeldBack = Boolean(yaml.fault) || unreadable.length > 0;
  useEffect(() => onUnreadable?.(isHeldBack), [isHeldBack, onUnreadable]);
  const { shown, attempts, isSending, submit } = useSubmission({
    ...props,
    root,
  });

  const element = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (attempts === 0) return undefined;
    // Folds open first.
    const timer = setTimeout(() =>
      element.current
        ?.querySelector<HTMLElement>('[aria-invalid=true], [data-invalid]')
        ?.focus(),
    );
    return () => clearTimeout(timer);
  }, [attempts]);

  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    // React passes on the submission of a form in a dialog among the children.
    if (event.target !== element.current || props.disabledReason) return;
    void submit(
      () =>
        props.onSubmit(
          withRequiredObjects(root, value) as Draft,
          sendsAll ? yaml.others() : [],
        ),
      isHeldBack,
    );
  };

  const form: Form = {
    root,
    resource: value,
    initial,
    sections: props.sections ?? [],
    findings: shown,
    attempts,
    setUnreadable,
  };
  const unplaced = shown.filter(({ path }) => !hasField(path, form));
  const isMarked =
    (attempts > 0 && unplaced.length < shown.length) || unreadable.length > 0;
  return (
    <form ref={element} className={classes.form} noValidate onSubmit={onSubmit}>
      <Box mb={3}>
        <TabBar
          value={view}

          aria-label="View"
          onChange={(_event, next) => {
            if (isHeldBack) return;
            if (next === 'yaml') yaml.refresh();
            setView(next);
          }}
        >
          <Tab value="form" label="Form" disabled={Boolean(yaml.fault)} />
          <Tab value="yaml" label="YAML" disabled={unreadable.length > 0} />
        </TabBar>
      </Box>
      <DocumentChoice yaml={yaml} sendsAll={sendsAll} />
      {view === 'yaml' ? (
        <YamlPanel yaml={yaml} findings={shown} />
      ) : (
        <FormContext.Provider value={form}>
          <Box mb={2}>
            <ObjectBody
              key={yaml.index}
              node={root}
              value={value}
              onChange={next => onChange(next as Draft)}
            />
          </Box>
          <FindingList
            title="To correct"
            lines={[
              ...unplaced.map(describePlaced),
              ...(isMarked ? ['See the marked fields.'] : []),
            ]}
          />
        </FormContext.Provider>
      )}
      {props.children}
      <FlexRow gridGap={8} mt={2}>
        <MainButton
          type="submit"
          disabled={isSending || Boolean(props.disabledReason)}
        >
          {props.submitLabel}
        </MainButton>
        <Button
          disabled={isHeldBack}
          onClick={() =>
            downloadYaml(
              textAt(value, ['metadata', 'name']) ?? 'resource',
              yaml.written(),
            )
          }
        >
          Download YAML
        </Button>
        {props.actions}
        {props.disabledReason && <Prose>{props.disabledReason}</Prose>}
      </FlexRow>
    </form>
  );
}
