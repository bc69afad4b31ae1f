export { registerPaas } from './registerPaas';
