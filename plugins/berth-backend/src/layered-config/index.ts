export { registerLayeredConfig } from './registerLayeredConfig';
