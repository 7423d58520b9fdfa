/** A concept file, or another file that it names. */
export type Content = string | ArrayBuffer | ArrayBufferView;
export type Value = number | boolean | string | null | Value[];
export type Point = [x: number, y: number, z: number];

export interface Finding {
  check: string;
  severity: 'error' | 'warning';
  message: string;
  hint: string;
  /** The imported file that it is in, if it is in one. */
  file?: string;
  /** From 1; 0 where it has no place in the file. */
  line: number;
  column: number;
  parts: string[];
  point?: Point;
  /** The flags that show it. */
  replay?: string;
}

export interface CheckResult {
  check: string;
  status: string;
  coverage?: string;
  poses?: number;
  reason?: string;
  unproved?: string[][];
  reasons?: { parts: string[]; why: string; hint: string }[];
}

/** As `--json` gives it. `invalid` is for a wrong file or option. */
export interface Report {
  verdict: 'pass' | 'fail' | 'invalid';
  checks: CheckResult[];
  findings: Finding[];
  effects?: 'flat';
}

export interface InspectedPart {
  id: string;
  min: Point;
  max: Point;
  volume: number;
  visible: number;
  shown: boolean;
  anchors: Record<string, Point>;
  touches: string[];
  drive?: 'by' | 'against' | 'join' | 'mesh' | 'belt' | 'aim';
  driven_by?: string[];
}

export interface Inspection {
  view: { width: number; height: number; camera: number[][] };
  parts: InspectedPart[];
  values: Record<string, Value>;
  readouts: { label: string; text: string; note?: string }[];
}

/** A part with its copies and members. The box is round those that are shown, and `visible` is the most of any. */
export interface PartSummary extends Pick<InspectedPart, 'id' | 'min' | 'max' | 'visible' | 'shown' | 'touches'> {
  solids: number;
}

export interface Summary extends Omit<Inspection, 'parts'> {
  summary: PartSummary[];
  /** Those that `part` names. */
  parts?: InspectedPart[];
}

export interface Trace {
  time: number;
  values: Record<string, Value>;
  trace: { time: number; step: number | null; name: string; value: Value }[];
}

/** Each option but `files` and `format` is the command's flag of that name. */
export interface AuditOptions {
  /** The files that the source names, by their paths as it writes them. */
  files?: Record<string, Content> | Map<string, Content>;
  /** Values of inputs or facts; or a list of `NAME=VALUE` and `NAME=VALUE@SECONDS`. */
  set?: Record<string, Value | undefined> | string[];
  /** More fonts, by their paths in `files`. */
  font?: string | string[];
}

export interface InspectOptions extends AuditOptions {
  time?: number;
  /** Each as `NAME@SECONDS`. */
  press?: string | string[];
  tour?: boolean;
  bare?: boolean;
  noControls?: boolean;
  aspect?: 'auto' | `${number}:${number}`;
  width?: number;
  turn?: number;
  tilt?: number;
  focus?: string;
  span?: number;
  explode?: number;
}

export interface BuildOptions extends InspectOptions {
  /** `svg` by default. A video needs Node, and `ffmpeg` on its PATH. */
  format?: 'svg' | 'png' | 'html' | 'tsx' | 'jsx' | 'pdf' | 'gif' | 'mp4' | 'webm' | 'glb' | 'stl';
  theme?: 'auto' | 'light' | 'dark';
  effects?: 'flat';
  draft?: boolean;
  sheet?: 'poster' | 'drawing' | 'detail' | 'storyboard' | 'assembly';
  paper?: 'a4' | 'letter';
  fps?: number;
  part?: string;
}

/** For `cutaway/vite`, `cutaway/remark` and `cutaway/markdown-it`. */
export interface SiteOptions extends Pick<BuildOptions, 'bare' | 'font'> {
  /** By default `page`, which follows the site's own switch. */
  theme?: 'page' | 'auto' | 'light' | 'dark';
  /** The folder for built figures; by default `node_modules/.cache/cutaway`. */
  cache?: string;
}

/** `output` is undefined unless the audit passes, or a `draft` is asked for. */
export function build(source: Content, options?: BuildOptions): Promise<{ report: Report; output: Uint8Array | undefined }>;
export function audit(source: Content, options?: AuditOptions): Promise<Report>;
/** A source that cannot be read or run gives a report instead. */
export function inspect(source: Content, options: InspectOptions & { trace: true | string[] }): Promise<Trace | Report>;
export function inspect(source: Content, options: InspectOptions & { summary: true; part?: string | string[] }): Promise<Summary | Report>;
export function inspect(source: Content, options?: InspectOptions & { summary?: false; part?: string | string[] }): Promise<Inspection | Report>;
