/** What the API answers, as far as the page uses it. */

type Box = [number, number, number, number];
type Problem = { code: string; message: string; page?: number | null; cause?: any };
type Place = { page: number | null; box: Box | null };
type Field = Place & { value: string; source: string };
type Entity = Place & {
  type: string;
  text: string;
  value: string;
  check: "valid" | "repaired" | "invalid" | null;
  currency?: string | null;
};
type Claimed = Place & { value: string; verified: boolean; role?: string; label?: string };
type Analysis = {
  summary: string;
  documentType: string;
  parties: Claimed[];
  dates: Claimed[];
  fields: Record<string, Claimed>;
  model: string | null;
};
type Entry = { fileHash: string; folderHash: string; fileName: string; jobId: string };
type Pending = Entry & {
  status: "processing";
  kind: string;
  stage: "queued" | "running" | "waiting";
  pagesDone: number;
  pageCount: number | null;
};
type Failure = Entry & { status: "error"; kind?: string; error: Problem };
type Summary = Entry & {
  status: "done";
  timestamp: string;
  pageCount: number;
  documentType: string;
  fields: Record<string, Field>;
  corrections?: Record<string, string>;
  analysis?: Analysis;
  warnings: Problem[];
};
type Result = Summary & { text: string; entities: Entity[] };
type Check = { code: string; message: string; fileHashes: string[]; details: any };
type Folder = { folderHash: string; name: string; analyze: boolean; documentCount: number; hasPending: boolean };
type Word = { text: string; box: Box; confidence: number; line: number };
type Hit = Entry & { page: number; snippet: string; marks: [number, number][]; boxes: Box[] };

/** What a view is given. `signal` ends when the view is left. */
type Visit = { params: string[]; query: URLSearchParams; signal: AbortSignal };
