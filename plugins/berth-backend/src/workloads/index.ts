export { registerWorkloads } from './registerWorkloads';
