// Where the script starts: in a page, or as its own worker.

import { CutawayFigure } from './element.js';
import { servePaintings } from './painter.js';

if (typeof customElements === 'undefined') servePaintings();
else if (!customElements.get('cutaway-figure')) customElements.define('cutaway-figure', CutawayFigure);
