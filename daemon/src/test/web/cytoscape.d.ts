// The server serves the bundled Cytoscape library as view/cytoscape.js.
export { default } from "cytoscape";
