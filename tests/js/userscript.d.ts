// The parts of Tampermonkey's API that the Roll20 script is granted.

declare function GM_getValue(name: string, fallback: string): string;
declare function GM_setValue(name: string, value: string): void;
declare function GM_xmlhttpRequest(details: {
  method: "GET" | "POST";
  url: string;
  headers: Record<string, string>;
  data?: string;
  timeout: number;
  onload(response: { status: number; responseText: string }): void;
  onerror(): void;
  ontimeout(): void;
}): void;
