/** Global names for the API's replies. `scripts/page-types` writes schemas.d.ts. */

type Analysis = import("./schemas").Analysis;
type BankLine = import("./schemas").ReconciledLine;
type Books = import("./schemas").BooksSummary;
type Box = import("./schemas").Box;
type Check = import("./schemas").Check;
type CheckedPaper = import("./schemas").CheckedPaper;
type Checklist = import("./schemas").Checklist;
type ChecklistItem = import("./schemas").ChecklistItem;
type ChecklistSection = import("./schemas").ChecklistSection;
type ClaudeValue = import("./schemas").ClaudeValue;
type Config = import("./schemas").Config;
type Dismissed = import("./schemas").DismissedCheck;
type DocumentWarning = import("./schemas").DocumentWarning;
type Failure = import("./schemas").Failure;
type Feed = import("./schemas").Feed;
type Field = import("./schemas").FieldValue;
type Folder = import("./schemas").FolderEntry;
type FolderDetails = import("./schemas").FolderDetails;
type HistoryEvent = import("./schemas").ShownEvent;
type HistoryPage = import("./schemas").History;
type Hit = import("./schemas").Hit;
type Identity = import("./schemas").Identity;
type Listing = import("./schemas").Listing;
type Member = import("./schemas").Member;
type OfficeChecklist = import("./schemas").OfficeChecklist;
type Paper = import("./schemas").ResultPaper;
type PaperPlace = import("./schemas").PaperPlace;
type PaperSummary = import("./schemas").PaperSummary;
type Party = import("./schemas").PartyAccount;
type Payable = import("./schemas").PayablePaper;
type Pending = import("./schemas").Pending;
type Person = import("./schemas").Person;
type Problem = import("./schemas").Problem;
type Reconciliation = import("./schemas").Reconciliation;
type Result = import("./schemas").Result;
type Summary = import("./schemas").ResultSummary;
type Token = import("./schemas").TokenEntry;
type User = import("./schemas").UserEntry;
type Word = import("./schemas").PageWord;

type Entity = Result["entities"][number];
type Entry = Summary | Pending | Failure;
type ItemState = ChecklistItem["state"];
type Place = Partial<Pick<Field, "page" | "box">>;
type Review = Paper["review"];

/**
 * What a view is given. `signal` ends when the view is left. What it puts in `kept`, such as how
 * many rows it shows, is there again when the reader comes back to it.
 */
type Route = {
  params: string[];
  query: URLSearchParams;
  signal: AbortSignal;
  kept: Record<string, any>;
};
