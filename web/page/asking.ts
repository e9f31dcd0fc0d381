import type { Question } from "./question.js";
import type { Reply, Request } from "./solver.js";

// A solve that has been overtaken gets this long to finish, since a new worker is not free.
const PATIENCE_MS = 400;

/** The page's end of the worker. Only the newest question is ever waiting. */
export class Asker {
  private worker?: Worker;
  private running: Request | null = null;
  private waiting: Question | null = null;
  private hasCards = false;
  private impatience?: number;

  constructor(
    private cards: string,
    private readonly onReply: (reply: Reply, request: Request) => void,
    private readonly onFailure: () => void,
  ) {}

  get isBusy(): boolean {
    return this.running !== null;
  }

  useCards(text: string): void {
    this.cards = text;
    this.hasCards = false;
  }

  ask(question: Question): void {
    this.waiting = structuredClone(question);
    if (!this.running) this.sendWaiting();
    else this.impatience ??= window.setTimeout(() => this.restart(), PATIENCE_MS);
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.hasCards = false;
    this.sendWaiting();
  }

  private sendWaiting(): void {
    clearTimeout(this.impatience);
    this.impatience = undefined;
    this.running = this.waiting && { question: this.waiting, cards: this.hasCards ? undefined : this.cards };
    this.waiting = null;
    if (!this.running) return;
    this.hasCards = true;
    this.worker ??= this.start();
    this.worker.postMessage(this.running);
  }

  private start(): Worker {
    const worker = new Worker("solver.js", { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const request = this.running as Request;
      this.sendWaiting();
      this.onReply(data, request);
    };
    worker.onerror = () => {
      this.waiting = null;
      this.restart();
      this.onFailure();
    };
    return worker;
  }
}
