import { APP, AppSpec, type App } from '@berth/manifests';
import { Editable } from '../../platform/editing/Editable';
import { manifestReader } from '../../platform/http/manifestReader';

export const editableApp = new Editable<App>();

export const readApp = manifestReader<App>(APP, AppSpec, 'Namespaced');
