/**
 * What the workshop's web pages share: a server, and the script and styles that each starts from.
 */
@NullMarked
package workshop.workspace.web;

import org.jspecify.annotations.NullMarked;
