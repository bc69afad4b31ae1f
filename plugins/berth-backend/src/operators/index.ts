export { registerOperators } from './registerOperators';
