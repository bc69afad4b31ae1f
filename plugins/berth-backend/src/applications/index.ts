export { registerApplications } from './registerApplications';
