export { registerProxy } from './registerProxy';
