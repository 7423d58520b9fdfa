import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import Demo from './Demo';

createRoot(document.querySelector('#root')!).render(<StrictMode><Demo /></StrictMode>);
