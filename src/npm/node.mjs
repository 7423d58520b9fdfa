// The package under Node. Installed fonts are tried last, as the command tries them.

import { ffmpeg } from '../../skill/cutaway/scripts/ffmpeg.mjs';
import { machine } from '../../skill/cutaway/scripts/machine.mjs';
import { apiOver } from './api.mjs';
import { call } from './threaded.mjs';

export const { build, audit, inspect } = apiOver(call, { ...ffmpeg, fontFiles: machine.fontFiles, readFont: machine.readFont });
