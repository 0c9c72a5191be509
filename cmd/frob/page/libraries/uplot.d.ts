// What uplot.js holds. After a change here, run `npm run libraries`.
export { default } from "uplot";
