import type { ComponentType, ReactNode } from 'react';
import type { Schema } from './Schema';
import type { Draft, Path } from './values';

/** What a widget gets. It stands for the whole value at its path, children included. */
export interface WidgetProps {
  /** For the input, so that its label and help refer to it. */
  id: string;
  label: string;
  help?: ReactNode;
  /** The findings at this path and below it. */
  error?: string;
  required: boolean;
  disabled: boolean;
  /** Of any shape, since it may have been pasted. */
  value: unknown;
  /** `undefined` removes the field, and the optional objects that this leaves empty. */
  onChange(value: unknown): void;
  schema: Schema;
  hint: Hint;
  path: Path;
  /** The whole resource, for a widget that depends on another field. */
  resource: Draft;
}

/** How the form draws one field. No hint changes a value. */
export interface Hint {
  /** The default is the schema's title, or else the key in words. */
  label?: string;
  /** Takes the place of the schema's description. */
  help?: string;
  /** Says what the value means, in place of the help, while it returns text. */
  explain?(value: unknown): string | undefined;
  placeholder?: string;
  /** Lower comes first among siblings. Fields without one follow, required ones first. */
  order?: number;
  /** Leaves the field and its children to the YAML view. */
  hidden?: boolean;
  /** Shows the field and its children, and takes no input. */
  readOnly?: boolean;
  /** Moves the field to the folded section of this title in its parent. */
  group?: string;
  /** Moves the field to its parent's last section, "Advanced". */
  advanced?: boolean;
  /** Draws an object's fields as its parent's own. `metadata` and `spec` are inline. */
  inline?: boolean;
  /** Whether an object starts unfolded. By default, one near the top does if it is set or required. */
  open?: boolean;
  /**
   * Shows the field only while the value at `path`, or else its default, reads
   * as `equals`. `path` is written like a key of {@link Hints}; its `[]` mean
   * the items that this field is in. A field follows the sibling that it depends on.
   */
  shownWhen?: { path: string; equals: string };
  /** Makes a dropdown of a scalar. A value that is not among them is kept. */
  options?: readonly (string | number)[];
  /** Offered while text is typed. Any other text is accepted too. */
  suggestions?: readonly string[];
  /**
   * A named widget that does not fit the field's type is ignored. A component
   * must keep its identity between renders, or it loses the focus.
   */
  widget?:
    | 'text'
    | 'multiline'
    | 'password'
    | 'stepper'
    | 'switch'
    | 'checkbox'
    | 'yaml'
    | ComponentType<WidgetProps>;
  /** For a list whose order matters: its items can be moved. */
  ordered?: boolean;
  /** For a list: a new item goes before a last one that this picks. */
  staysLast?(item: unknown): boolean;
  /** Laid over the field's schema, such as to give a map `cpu` and `memory` as `properties`. */
  schema?: Schema;
}

/**
 * By dotted path from the root. `[]` stands for every item of a list and `*`
 * for every entry of a map: `spec.env[].name`, `spec.namespaces.*.groups`.
 * A path that the schema lacks is ignored.
 */
export type Hints = Record<string, Hint | undefined>;

/** Describes the section that hints name as their `group`. */
export interface Section {
  title: string;
  description?: string;
  open?: boolean;
}
