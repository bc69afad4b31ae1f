export { reapply, type Reapplied } from '@berth/manifests';
export { DiffView } from './DiffView';
export { EditDialog } from './EditDialog';
export { Fold } from './fields/Fold';
export { Picker } from './fields/Picker';
export type { Hint, Hints, Section, WidgetProps } from './model/hints';
export type { Schema } from './model/Schema';
export {
  getAt,
  isEmpty,
  isMap,
  isSame,
  setAt,
  textAt,
  type Draft,
} from './model/values';
export { withoutServerFields } from './model/withoutServerFields';
export { ResourceForm, type ResourceFormProps } from './ResourceForm';
export { useEdit, type Edit, type EditOptions } from './useEdit';
export type { LivePreview } from './usePreview';
export { downloadYaml } from './yaml/downloadYaml';
export { writeYaml } from './yaml/writeYaml';
export { YamlEditor } from './yaml/YamlEditor';
