import { saveFile } from '../../layout/saveFile';

export function downloadYaml(name: string, text: string): void {
  saveFile(`${name}.yaml`, new Blob([text], { type: 'application/yaml' }));
}
