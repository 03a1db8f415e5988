/**
 * @typedef {object} Seat The token in use, and the climb that it follows.
 * @property {string} token
 * @property {string} role What the token was given as: "gm" or "player".
 * @property {string} climbId Empty while the list of climbs is shown.
 * @property {boolean} hasWorked Whether the service has ever shown this token what it asked for.
 * @property {string} drawn Stands for what was last drawn, so that buttons are replaced only when they change.
 * @property {number} heard The climb's version up to which results have been dealt with.
 * @property {{path: string, body: object, key: string, onReply: (reply: any) => void} | null} order An unanswered press.
 */
