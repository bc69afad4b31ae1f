import { useCallback, useMemo, useRef } from 'react';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Decoration, EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { alpha, useTheme, type Theme } from '@material-ui/core/styles';
import CodeMirror from '@uiw/react-codemirror';
import type { YamlEditorProps } from './YamlEditor';

const SETUP = {
  autocompletion: false,
  closeBrackets: false,
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
};
const INKS = {
  light: { key: '#0b4f9e', text: '#1b6630', comment: '#595959' },
  dark: { key: '#9ccbff', text: '#a5e3ae', comment: '#c4c4c4' },
};
const MARK = Decoration.line({ class: 'cm-marked' });

export function CodeMirrorYaml({
  label,
  value,
  onChange,
  markedLines = [],
}: YamlEditorProps) {
  const theme = useTheme();
  const look = useMemo(() => lookOf(theme), [theme]);
  const language = useMemo(yaml, []);
  const marked = markedLines.join();
  const extensions = useMemo(
    () => [
      language,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      marking(marked.split(',').map(Number)),
    ],
    [language, label, marked],
  );
  // CodeMirror is configured anew whenever its handler changes.
  const latest = useRef(onChange);
  latest.current = onChange;
  const handle = useCallback((text: string) => latest.current?.(text), []);
  return (
    <CodeMirror
      value={value}
      onChange={handle}
      readOnly={!onChange}
      theme={look}
      extensions={extensions}
      basicSetup={SETUP}
      indentWithTab={false}
      minHeight={onChange && '320px'}
      maxHeight="65vh"
    />
  );
}

function marking(lines: number[]) {
  return EditorView.decorations.compute(['doc'], ({ doc }) =>
    Decoration.set(
      [...new Set(lines)]
        .filter(line => line >= 1 && line <= doc.lines)
        .map(line => MARK.range(doc.line(line).from)),
      true,
    ),
  );
}

function lookOf({ palette, shape }: Theme) {
  const ink = INKS[palette.type];
  return [
    EditorView.theme(
      {
        '&': {
          fontSize: '13px',
          color: palette.text.primary,
          backgroundColor: palette.background.default,
          border: `1px solid ${palette.divider}`,
          borderRadius: `${shape.borderRadius}px`,
        },
        '&.cm-focused': { outline: `2px solid ${palette.primary.main}` },
        '.cm-gutters': {
          color: ink.comment,
          backgroundColor: 'transparent',
          borderColor: palette.divider,
        },
        '.cm-marked': { backgroundColor: alpha(palette.error.main, 0.14) },
      },
      { dark: palette.type === 'dark' },
    ),
    syntaxHighlighting(
      HighlightStyle.define([
        { tag: tags.propertyName, color: ink.key },
        { tag: tags.string, color: ink.text },
        { tag: [tags.comment, tags.meta], color: ink.comment },
      ]),
    ),
  ];
}
