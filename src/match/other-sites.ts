/** What can be seen of a write to another site than the page's. */
export interface CrossSiteWrite {
  readonly method: string;
  readonly resourceType: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly operation?: string | undefined;
  /** Its query or body holds the address of the page. */
  readonly reportsPage: boolean;
  readonly answerHeaders?: Readonly<Record<string, string>> | undefined;
}

/** Tells the app's API from telemetry, which posts without credentials, reports where the user is, and needs no answer. */
export function isToAppApi(write: CrossSiteWrite): boolean {
  const { method, resourceType, headers, operation, reportsPage, answerHeaders: answer = {} } = write;
  if (!['document', 'xhr', 'fetch'].includes(resourceType)) return false;
  if (resourceType === 'document' || method !== 'POST' || operation || 'authorization' in headers) return true;
  if (reportsPage) return false;
  const hasContent =
    answer['content-length'] !== '0' &&
    ['content-length', 'content-type', 'transfer-encoding'].some((name) => name in answer);
  return (
    /json|multipart/.test(headers['content-type'] ?? '') || (hasContent && 'access-control-allow-origin' in answer)
  );
}
