export { registerOperating } from './registerOperating';
