// What web/Makefile supplies as it bundles the package.

declare const VERSION: string;

declare module "enfilade-core" {
  type Reply = { answer?: unknown; field?: string; cause: string; suggestions?: string[] };
  export default function start(): Promise<Record<string, (...given: unknown[]) => Reply>>;
}
