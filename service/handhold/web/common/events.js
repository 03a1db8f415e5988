// A climb's log as a table hears it.

/**
 * A fast-forward is told once, by the digest on its last turn.
 * @param {{back_to?: number | null, digest?: object | null}} event
 */
export const isTold = ({ back_to, digest }) => back_to === null || Boolean(digest);
