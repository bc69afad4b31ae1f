export { registerDeploying } from './registerDeploying';
