import { lazy, Suspense } from 'react';
import { Progress } from '@backstage/core-components';

export interface YamlEditorProps {
  /** Its name for screen readers. */
  label: string;
  value: string;
  /** Without it, the text is read-only. */
  onChange?(text: string): void;
  /** Lines to tint, counted from 1. Say beside the editor what is wrong with them. */
  markedLines?: number[];
}

const CodeMirrorYaml = lazy(() =>
  import('./CodeMirrorYaml').then(module => ({
    default: module.CodeMirrorYaml,
  })),
);

/** YAML with line numbers and colours. CodeMirror loads when the first one is drawn. */
export function YamlEditor(props: YamlEditorProps) {
  return (
    <Suspense fallback={<Progress />}>
      <CodeMirrorYaml {...props} />
    </Suspense>
  );
}
