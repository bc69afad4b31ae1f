export { registerProjects } from './registerProjects';
