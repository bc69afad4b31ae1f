/** CodeMirror needs a layout engine. The browser tests drive the real one. */
export const YamlEditor = ({ value, onChange }) => (
  <textarea
    aria-label="Text"
    value={value}
    onChange={event => onChange(event.target.value)}
  />
);
