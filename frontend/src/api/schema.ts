// Made by `make client`. Do not edit.
export interface paths {
    "/api/datasets/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Import
         * @description How a file would be read. Nothing is stored.
         */
        post: operations["preview_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Datasets */
        get: operations["list_datasets"];
        put?: never;
        /** Import Dataset */
        post: operations["import_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Rows
         * @description Whole cells, now or at a revision. With `deleted`, the deleted rows.
         */
        get: operations["list_rows"];
        put?: never;
        /**
         * Add Rows
         * @description Add the file's new rows, and correct those that the dataset has. None is deleted.
         */
        post: operations["add_rows"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Dataset */
        get: operations["get_dataset"];
        put?: never;
        post?: never;
        /** Delete Dataset */
        delete: operations["delete_dataset"];
        options?: never;
        head?: never;
        /** Rename Dataset */
        patch: operations["rename_dataset"];
        trace?: never;
    };
    "/api/datasets/{dataset_id}/categories": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Categories */
        get: operations["list_categories"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/starter": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Starter
         * @description A first prompt and evaluator to offer. Nothing is stored.
         */
        get: operations["get_starter"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/edits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Edit Dataset
         * @description Change, add, delete and restore rows, and set the roles, as one revision.
         */
        post: operations["edit_dataset"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows/{position}/cells": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Cells */
        get: operations["get_cells"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows/{position}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Row */
        get: operations["get_row"];
        put?: never;
        post?: never;
        /**
         * Delete Row
         * @description It can be restored, with its outputs and labels.
         */
        delete: operations["delete_row"];
        options?: never;
        head?: never;
        /** Edit Row */
        patch: operations["edit_row"];
        trace?: never;
    };
    "/api/datasets/{dataset_id}/file/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview File
         * @description What a changed file would do to the dataset. Nothing is stored.
         */
        post: operations["preview_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Apply File */
        post: operations["apply_file"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Revisions
         * @description The newest first. With `position`, those that changed that row.
         */
        get: operations["list_revisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/revisions/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Revision */
        get: operations["get_revision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/revisions/{number}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Undo Revision
         * @description Take this revision back, and keep the later ones.
         */
        post: operations["undo_revision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/revisions/{number}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restore Revision
         * @description Make the dataset what it was then, as a new revision.
         */
        post: operations["restore_revision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files/{digest}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get File
         * @description A stored image or PDF, by the SHA-256 in its cell's tag.
         */
        get: operations["get_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/rows/{position}/file": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get File In Cell
         * @description The image or PDF that a cell holds as a data URL.
         */
        get: operations["get_file_in_cell"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/example": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Open Example
         * @description The bundled example with its prompt and evaluator, imported on first use.
         */
        post: operations["open_example"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Versions
         * @description Those in use, or else the archived. Oldest first, without the optimizer's candidates.
         */
        get: operations["list_versions"];
        put?: never;
        /** Save Version */
        post: operations["save_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/check-prompt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Prompt
         * @description Every reason why this prompt could not be saved. Nothing is stored.
         */
        post: operations["check_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Version */
        get: operations["get_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Diff Version
         * @description The change from another version, by default from the parent.
         */
        get: operations["diff_version"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/revert": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Revert To Version */
        post: operations["revert_to_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Archive Version
         * @description Take it out of the lists. A promoted version is refused.
         */
        put: operations["archive_version"];
        post?: never;
        /** Unarchive Version */
        delete: operations["unarchive_version"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/promote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Promote Version */
        post: operations["promote_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Promoted Prompts */
        get: operations["list_promoted_prompts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Promoted Prompt
         * @description The live release, or an earlier one by its version's number or id.
         */
        get: operations["get_promoted_prompt"];
        put?: never;
        post?: never;
        /** Withdraw Promoted Prompt */
        delete: operations["withdraw_promoted_prompt"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts/{name}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Fill In Promoted Prompt
         * @description The messages for these values, as they were evaluated. No model is called.
         */
        post: operations["fill_in_promoted_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/feedback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give Feedback
         * @description A user's thumb and comment on a trace. It may come before the trace.
         */
        post: operations["give_feedback"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/traces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Production Calls
         * @description Model calls, newest first.
         */
        get: operations["list_production_calls"];
        put?: never;
        post?: never;
        /** Delete Traces Of User */
        delete: operations["delete_traces_of_user"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/traces/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Production Overview
         * @description Each released version's share of thumbs down, within the service and the period.
         */
        get: operations["get_production_overview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/traces/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make Rows Of Calls */
        post: operations["make_rows_of_calls"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/traces/{trace_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Delete Trace */
        delete: operations["delete_trace"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts/{name}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Release History
         * @description Newest first.
         */
        get: operations["get_release_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/prompts/{name}/rollback": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Roll Back Prompt
         * @description Go back to the release before. A second rollback goes further back.
         */
        post: operations["roll_back_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/plugins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Plugins
         * @description The function plugins on offer, and the folder into which users drop their own.
         */
        get: operations["list_plugins"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/rubrics/parse": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Rubric
         * @description The rubric in pasted text, for the editor. Nothing is stored.
         */
        post: operations["read_rubric"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/evaluators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Evaluators */
        get: operations["list_evaluators"];
        put?: never;
        /** Create Evaluator */
        post: operations["create_evaluator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/evaluators/{evaluator_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Edit Evaluator
         * @description A changed definition makes a new version, and the old one's scores show as stale.
         */
        put: operations["edit_evaluator"];
        post?: never;
        /** Delete Evaluator */
        delete: operations["delete_evaluator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/evaluators": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Dataset Evaluators */
        get: operations["list_dataset_evaluators"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/evaluators/{evaluator_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Attach Evaluator
         * @description Use an evaluator on a dataset, or change its weight and threshold there.
         */
        put: operations["attach_evaluator"];
        post?: never;
        /** Detach Evaluator */
        delete: operations["detach_evaluator"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run Version */
        post: operations["run_version"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Forecast Version Run */
        get: operations["forecast_version_run"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/render": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Render Prompt
         * @description The messages that unsaved templates give for one row. No model is called.
         */
        post: operations["render_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/try-prompt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try Prompt
         * @description Run an unsaved prompt on one row, and score it.
         */
        post: operations["try_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/try-evaluator": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Try Evaluator
         * @description Run an unsaved evaluator on one row and output.
         */
        post: operations["try_evaluator"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/summary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Summary */
        get: operations["get_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/matrix": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Matrix
         * @description The newest version of each prompt on each model, with its score, cost and latency.
         */
        get: operations["get_matrix"];
        put?: never;
        /**
         * Run Matrix
         * @description Save each of these versions' prompts on each model, and run them all.
         */
        post: operations["run_matrix"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/matrix/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Forecast Matrix */
        post: operations["forecast_matrix"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/table": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Table */
        get: operations["get_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/export.{file_format}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Table
         * @description The rows that pass the filters, with each version's outputs, scores and labels.
         */
        get: operations["export_table"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/labels.{file_format}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Every Label
         * @description A line for each label, with its row, its author and the text that it was about.
         */
        get: operations["export_every_label"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/outputs/{output_id}/label": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Set Label
         * @description Set or clear one person's thumb or note. Returns every label on that text.
         */
        patch: operations["set_label"];
        trace?: never;
    };
    "/api/datasets/{dataset_id}/queue": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Queue
         * @description This person's next items. Asking changes nothing, so a page can fetch ahead.
         */
        get: operations["get_queue"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/outputs/{output_id}/vote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Vote */
        put: operations["vote"];
        post?: never;
        /**
         * Undo Vote
         * @description Take back a vote, with its note, or a skip.
         */
        delete: operations["undo_vote"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/outputs/{output_id}/skip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Skip */
        post: operations["skip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/reason-keys/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Free Reason Key
         * @description The next reason without a key takes it. No label changes.
         */
        delete: operations["free_reason_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/labelling": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Labelling Setup */
        get: operations["get_labelling_setup"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Labelling Setup */
        patch: operations["change_labelling_setup"];
        trace?: never;
    };
    "/api/confirmations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Confirmations */
        get: operations["list_confirmations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/confirmations/{confirmation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Confirmation */
        get: operations["get_confirmation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/confirmations/{confirmation_id}/pairs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Pairs
         * @description This person's next pairs, which others are not given; none once enough have been seen.
         */
        get: operations["list_pairs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/confirmations/{confirmation_id}/pairs/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Prefer */
        put: operations["prefer"];
        post?: never;
        /** Undo Preference */
        delete: operations["undo_preference"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/labellers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Labellers
         * @description Who has labelled, and how well they agree with one another.
         */
        get: operations["list_labellers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/ties": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Ties
         * @description Outputs with as many thumbs up as down. A label with `settles` decides one.
         */
        get: operations["list_ties"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/confirmation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Confirmation
         * @description The blind comparison of this run's winner, begun now if there is none.
         */
        post: operations["start_confirmation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/agreement": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Agreement
         * @description Each of the dataset's evaluators against people's labels. It calls no model.
         */
        get: operations["list_agreement"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/agreement/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Evaluators
         * @description Score the labelled outputs that lack a score.
         */
        post: operations["check_evaluators"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/agreement/{evaluator_id}/cases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Agreement Cases
         * @description The outputs behind cells of the 2x2; by default, the disagreements.
         */
        get: operations["list_agreement_cases"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/peoples-rates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Peoples Rates
         * @description For each evaluator and version, the estimated rate at which people would pass.
         */
        get: operations["list_peoples_rates"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/tunings/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forecast Tuning
         * @description What the judge's part would take. It is refused here whenever it would be at the start.
         */
        post: operations["forecast_tuning"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/tunings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tunings */
        get: operations["list_tunings"];
        put?: never;
        /**
         * Start Tuning
         * @description Improve a judge, or draft one from the labels and perhaps optimize a prompt against it.
         */
        post: operations["start_tuning"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tunings/{tuning_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Tuning */
        get: operations["get_tuning"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tunings/{tuning_id}/adopt": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adopt Tuning
         * @description Make the improved criteria the judge's next version. The job renews its badge.
         */
        post: operations["adopt_tuning"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/comparisons/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forecast Comparison
         * @description What a comparison would take, and whether it has enough rows. Nothing is stored.
         */
        post: operations["forecast_comparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/comparisons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Comparison
         * @description The same set-up again gives the same comparison, resumed if it has work left.
         */
        post: operations["start_comparison"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}/judge-again": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Judge Again
         * @description A new comparison of the stored outputs by other evaluators. Nothing is generated.
         */
        post: operations["judge_again"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Comparisons
         * @description The 200 newest, those of the command line included.
         */
        get: operations["list_comparisons"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Comparison */
        get: operations["get_comparison"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}/rows": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Compared Rows */
        get: operations["list_compared_rows"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/comparisons/{comparison_id}/files/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download Comparison Report */
        get: operations["download_comparison_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/optimizations/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forecast Optimization
         * @description What a run would take. It is refused here whenever its budget would be at the start.
         */
        post: operations["forecast_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/optimizations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Start Optimization */
        post: operations["start_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/extend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Extend Optimization
         * @description Go on searching under higher caps, and test again. The verdicts so far are kept.
         *
         *     If rows that the run searched have been corrected, the answer is a new run on today's rows.
         */
        post: operations["extend_optimization"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Optimizations */
        get: operations["list_optimizations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Optimization */
        get: operations["get_optimization"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/candidates/{candidate_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Candidate
         * @description Candidate 0 is the baseline.
         */
        get: operations["get_candidate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/candidates/{candidate_id}/promote": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Promote Candidate
         * @description Add a candidate to the history as a version, and point a name at it.
         */
        post: operations["promote_candidate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/grid": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Grid */
        get: operations["get_grid"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/optimizations/{optimization_id}/report.md": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Optimization Report */
        get: operations["get_optimization_report"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/runs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Runs
         * @description Runs of every kind, with their results.
         */
        get: operations["list_runs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/runs/{kind}/{run_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete Run
         * @description With its hidden candidates. Kept versions, labels, seen rows and looks stay.
         */
        delete: operations["delete_run"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/breakdown": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Breakdown
         * @description The confusion matrix, and the weakest fields, dimensions and categories.
         */
        get: operations["get_breakdown"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/kinds": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Kinds */
        get: operations["get_kinds"];
        put?: never;
        /**
         * Find Kinds
         * @description Have a model sort the failures on search rows. It names kinds first, if there are none.
         */
        post: operations["find_kinds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/versions/{version_id}/kinds/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Forecast Kinds */
        post: operations["forecast_kinds"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/kinds/{kind_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Edit Kind
         * @description Rename or reword a kind, or merge others into it.
         */
        patch: operations["edit_kind"];
        trace?: never;
    };
    "/api/kinds/{kind_id}/judge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Make Judge Of Kind
         * @description Add a judge to the dataset that fails outputs of this kind.
         */
        post: operations["make_judge_of_kind"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/suspects": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Suspects
         * @description Expected answers that are probably wrong. No model is called.
         */
        get: operations["list_suspects"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/suspects/{position}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Rule On Suspect
         * @description Fix or keep the row's expected answer.
         */
        put: operations["rule_on_suspect"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/downsizings/forecast": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Forecast Downsizing
         * @description What a run would take, and whether there are enough test rows for its margin.
         */
        post: operations["forecast_downsizing"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/downsizings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start Downsizing
         * @description The same set-up again gives the same run, resumed if it has work left.
         */
        post: operations["start_downsizing"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/downsizings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Downsizings
         * @description The 200 newest, those of the command line included.
         */
        get: operations["list_downsizings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/downsizings/{downsizing_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Downsizing
         * @description To publish its choice, promote the version `candidate`.
         */
        get: operations["get_downsizing"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/cases/generate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Generate Cases
         * @description Have a model write test cases to review. Nothing is stored.
         */
        post: operations["generate_cases"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/cases/save": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Save Cases
         * @description Store reviewed cases, marked as generated, as a new dataset or as search rows of one.
         */
        post: operations["save_cases"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/assistant/edit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Edit
         * @description An edit that does what was wished, in the light of a version's failures and notes.
         */
        post: operations["propose_edit"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/datasets/{dataset_id}/assistant/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Draft Prompt
         * @description A first prompt, from the columns and a few search rows.
         */
        post: operations["draft_prompt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Jobs
         * @description The 50 latest jobs, active ones first, those of the command line included.
         */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Job */
        get: operations["get_job"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Stop Job
         * @description With `force`, the calls in flight are not waited for, and count as unanswered.
         */
        post: operations["stop_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Resume Job */
        post: operations["resume_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Providers
         * @description Says where there are keys. No route returns one.
         */
        get: operations["list_providers"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/providers/{provider_id}/key": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set Provider Key */
        put: operations["set_provider_key"];
        post?: never;
        /**
         * Delete Provider Key
         * @description Deletes the stored key. One in the environment then applies again.
         */
        delete: operations["delete_provider_key"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Save Endpoint */
        put: operations["save_endpoint"];
        post?: never;
        /**
         * Remove Endpoint
         * @description A server with a key, which a version or a judge uses, is removed only with `confirm`.
         */
        delete: operations["remove_endpoint"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Endpoint Models
         * @description Asks a saved endpoint which models it serves.
         */
        get: operations["list_endpoint_models"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Model Choices
         * @description Ready models first. An endpoint that does not answer is left out.
         */
        get: operations["list_model_choices"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/models/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Connection
         * @description Makes one real call of at most 16 output tokens. A local model is downloaded if need be.
         */
        post: operations["check_connection"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Session
         * @description Who is calling. A 401 means that the server wants a sign-in.
         */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Exchanges a token's secret for a cookie.
         */
        post: operations["sign_in"];
        /** Sign Out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Use Link
         * @description Exchanges the last part of a sign-in link for a cookie, whoever was signed in before.
         */
        post: operations["use_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session/link/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Link
         * @description Whom a link signs in. This does not use it up.
         */
        post: operations["preview_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session/name": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Choose Name
         * @description The name that the owner's labels carry.
         */
        put: operations["choose_name"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tokens */
        get: operations["list_tokens"];
        put?: never;
        /** Create Token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens/{token_id}/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create Sign In Link
         * @description Replaces the token's earlier link.
         */
        post: operations["create_sign_in_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check Health
         * @description Answers once the server is ready.
         */
        get: operations["check_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** AgentView */
        AgentView: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "python" | "http" | "command" | "program";
            /**
             * Name
             * @description Its function, URL or command.
             */
            name: string;
            /**
             * Files
             * @description The texts that the optimizer may change.
             */
            files: {
                [key: string]: string;
            };
            /**
             * Code
             * @description A fingerprint.
             */
            code: string;
            /**
             * Command Line Only
             * @description The server will not run it.
             */
            command_line_only: boolean;
        };
        /** Agreement */
        Agreement: {
            /** Rows */
            rows: number;
            counts: components["schemas"]["Counts"];
            /** Kappa */
            kappa: number | null;
            /** Kappa Interval */
            kappa_interval: (number)[] | null;
            agreed: components["schemas"]["Share"];
            bad_caught: components["schemas"]["Share"];
            good_passed: components["schemas"]["Share"];
        };
        /** Answer */
        Answer: {
            /**
             * Place
             * @enum {string}
             */
            place: "first" | "second" | "tie";
            /** Reason */
            reason: string;
        };
        /** Author */
        Author: {
            /** Author */
            author: string;
        };
        /** BlindOutcome */
        BlindOutcome: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /**
             * Winner
             * @description Pairs in which people preferred the optimizer's winner.
             */
            winner: number;
            /** Baseline */
            baseline: number;
            /** Equal */
            equal: number;
            /**
             * Interval
             * @description Of (winner - baseline) / pairs.
             */
            interval: (number)[];
            /** Sentence */
            sentence: string;
            /**
             * Warning
             * @description Set when people do not bear the evaluators out.
             */
            warning: string | null;
        };
        /** BlindPair */
        BlindPair: {
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
            /** Number */
            number: number;
            /** A */
            a: string;
            /** B */
            b: string;
            /** A Trace */
            a_trace: string | null;
            /** B Trace */
            b_trace: string | null;
        };
        /**
         * Breakdown
         * @description Its interval and p-value are corrected for the number of breakdowns.
         *
         *     They and the verdict are null in a sequential comparison, whose stop would bias them.
         */
        Breakdown: {
            /** Name */
            name: string;
            /** Rows */
            rows: number;
            /** Baseline */
            baseline: number | null;
            /** Challenger */
            challenger: number | null;
            /** Difference */
            difference: number;
            /** Interval */
            interval: (number)[] | null;
            /** P Value */
            p_value: number | null;
            /** Verdict */
            verdict: ("better" | "worse" | "not_established") | null;
        };
        /** CallFilter */
        CallFilter: {
            /** Service */
            service?: string | null;
            /**
             * Search
             * @description In the messages, the output and the note.
             */
            search?: string | null;
            /** Feedback */
            feedback?: ("up" | "down" | "noted" | "any" | "none") | null;
            /** Version Id */
            version_id?: number | null;
            /** Since */
            since?: string | null;
            /** Until */
            until?: string | null;
            /** Trace Id */
            trace_id?: string | null;
            /** User */
            user?: string | null;
        };
        /** CallView */
        CallView: {
            /** Id */
            id: number;
            /** Trace Id */
            trace_id: string;
            /** Span Id */
            span_id: string;
            /** Service */
            service: string;
            /** User */
            user: string | null;
            /** Model */
            model: string | null;
            /**
             * Started At
             * Format: date-time
             */
            started_at: string;
            /** Latency */
            latency: number | null;
            /** Input Tokens */
            input_tokens: number | null;
            /** Output Tokens */
            output_tokens: number | null;
            /**
             * Messages
             * @description Empty if the instrumentation sent none.
             */
            messages: components["schemas"]["Message"][];
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[];
            /** Output */
            output: string | null;
            /** Error */
            error: string | null;
            /**
             * Thumb
             * @description Of its trace, as `note` is.
             */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string | null;
            /**
             * Version Id
             * @description The released version that it was made with.
             */
            version_id: number | null;
            /**
             * Variables
             * @description What that version was rendered with.
             */
            variables: {
                [key: string]: string;
            } | null;
            /**
             * Dataset Ids
             * @description Where it has become a row.
             */
            dataset_ids: number[];
        };
        /** Caller */
        Caller: {
            /**
             * Name
             * @description The token's name. Null where there is no sign-in.
             */
            name: string | null;
            /**
             * Role
             * @enum {string}
             */
            role: "admin" | "labeller" | "application";
            /**
             * Is Owner
             * @description Runs the server, and may choose a name.
             * @default false
             */
            is_owner: boolean;
        };
        /** Calls */
        Calls: {
            /** Total */
            total: number;
            /** Items */
            items: components["schemas"]["CallView"][];
        };
        /** CandidateDetail */
        CandidateDetail: {
            /** Id */
            id: number;
            /**
             * Version Id
             * @description Its hidden version, once it has run on a row.
             */
            version_id: number | null;
            /**
             * Version Number
             * @description Set once it has been promoted.
             */
            version_number: number | null;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "study" | "draft" | "targeted" | "rewrite" | "shorten" | "tidy" | "examples" | "merge" | "combine";
            /** Round */
            round: number;
            /** Born At Calls */
            born_at_calls: number;
            /**
             * Rows
             * @description Search rows that it has run on.
             */
            rows: number;
            /**
             * Score
             * @description Estimated on search rows, so the best is optimistic.
             */
            score: number | null;
            /** Uncertainty */
            uncertainty: number | null;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
            /** Tokens */
            tokens: number | null;
            /** Length */
            length: number;
            /** On Front */
            on_front: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "testing" | "kept" | "dropped" | "best";
            /** Reason */
            reason: string;
            /** Texts */
            texts: {
                [key: string]: string;
            };
            /**
             * Parent Texts
             * @description Of its first parent.
             */
            parent_texts: {
                [key: string]: string;
            } | null;
            /**
             * Examples
             * @description Its worked examples that are sent as chat turns, to read.
             */
            examples: string;
            /** Parent Examples */
            parent_examples: string;
            /**
             * Changes
             * @description How it differs from its start, and why.
             */
            changes: string[];
            /**
             * Request
             * @description What the reflection model was sent.
             */
            request: string;
            /** Rows Read */
            rows_read: components["schemas"]["RowRead"][];
            /** Notes Read */
            notes_read: components["schemas"]["LabelWithText"][];
            /**
             * Notes Inherited
             * @description Read by the reflections whose changes it holds, other than its own.
             */
            notes_inherited: components["schemas"]["LabelWithText"][];
        };
        /** CandidateView */
        CandidateView: {
            /** Id */
            id: number;
            /**
             * Version Id
             * @description Its hidden version, once it has run on a row.
             */
            version_id: number | null;
            /**
             * Version Number
             * @description Set once it has been promoted.
             */
            version_number: number | null;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "study" | "draft" | "targeted" | "rewrite" | "shorten" | "tidy" | "examples" | "merge" | "combine";
            /** Round */
            round: number;
            /** Born At Calls */
            born_at_calls: number;
            /**
             * Rows
             * @description Search rows that it has run on.
             */
            rows: number;
            /**
             * Score
             * @description Estimated on search rows, so the best is optimistic.
             */
            score: number | null;
            /** Uncertainty */
            uncertainty: number | null;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
            /** Tokens */
            tokens: number | null;
            /** Length */
            length: number;
            /** On Front */
            on_front: boolean;
            /**
             * Status
             * @enum {string}
             */
            status: "testing" | "kept" | "dropped" | "best";
            /** Reason */
            reason: string;
        };
        /**
         * Caps
         * @description New totals for a run, counting what it has spent. A key that is left out stays.
         */
        Caps: {
            /** Max Calls */
            max_calls?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Max Cost */
            max_cost?: number | null;
            /** Max Rounds */
            max_rounds?: number | null;
            /** Max Reflections */
            max_reflections?: number | null;
            /**
             * Test Rows
             * @description Unless the run has a number of its own, a sixth of max_calls.
             */
            test_rows?: number | null;
        };
        /** Cases */
        Cases: {
            /** Total */
            total: number;
            /** Cases */
            cases: components["schemas"]["JudgedCase"][];
        };
        /** CasesRequest */
        CasesRequest: {
            model: components["schemas"]["ModelSpec"];
            /**
             * Task
             * @description What the application is for.
             * @default
             */
            task?: string;
            /**
             * Prompts
             * @description The prompts to be tested.
             * @default []
             */
            prompts?: string[];
            /**
             * Count
             * @default 20
             */
            count?: number;
            /**
             * Dataset Id
             * @description Its columns and search rows shape the cases.
             */
            dataset_id?: number | null;
            /**
             * Inputs
             * @description Without a dataset. By default, the prompts' variables.
             * @default []
             */
            inputs?: string[];
            /**
             * Expected
             * @description Without a dataset: write expected answers too.
             * @default false
             */
            expected?: boolean;
            /**
             * Conversations
             * @description Without a dataset: several turns to a case.
             * @default false
             */
            conversations?: boolean;
            /**
             * Earlier
             * @description Cases not to repeat.
             * @default []
             */
            earlier?: components["schemas"]["GeneratedCase"][];
        };
        /** Category */
        Category: {
            /** Name */
            name: string;
            /** Rows */
            rows: number;
        };
        /** CellChange */
        CellChange: {
            /** Column */
            column: string;
            /** Before */
            before: string;
            /** After */
            after: string;
        };
        /** CellEdit */
        CellEdit: {
            /**
             * Author
             * @description For the history. By default, the caller.
             */
            author?: string | null;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /**
             * Revision
             * @description The one that you saw. A cell that has changed since is refused.
             */
            revision?: number | null;
        };
        /**
         * Change
         * @description Against the baseline, on the rows that both have a score for.
         */
        Change: {
            /** Rows */
            rows: number;
            /**
             * Difference
             * @description Between the two means, on the rows of those.
             */
            difference: number | null;
            /** Improved */
            improved: number;
            /** Regressed */
            regressed: number;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /**
             * Sentence
             * @description The verdict in words, on the rows that count as unseen.
             */
            sentence: string;
        };
        /** ChangedFile */
        ChangedFile: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Whole
             * @description False deletes no row, and only adds and corrects.
             * @default true
             */
            whole?: boolean;
            /**
             * Keep
             * @description Edits by hand stay unless the file has changed the same cell (merge), stay even then (edits), or are all discarded (file).
             * @default merge
             * @enum {string}
             */
            keep?: "merge" | "edits" | "file";
            /**
             * Roles
             * @description As JSON. By default they stay.
             */
            roles?: string | null;
            /**
             * Revision
             * @description The preview's. A later one is refused.
             */
            revision?: number | null;
            /** Author */
            author?: string | null;
        };
        /** Chart */
        Chart: {
            /** Upper */
            upper: number;
            /** Lower */
            lower: number;
            /** Points */
            points: components["schemas"]["ChartPoint"][];
        };
        /**
         * ChartPoint
         * @description The log likelihood ratio for each side; null once that side is out.
         */
        ChartPoint: {
            /** Trial */
            trial: number;
            /** Better */
            better: number | null;
            /** Worse */
            worse: number | null;
        };
        /** CheckRequest */
        CheckRequest: {
            /**
             * Evaluators
             * @description By default, all the dataset's.
             * @default []
             */
            evaluators?: number[];
        };
        /** CompareOptions */
        CompareOptions: {
            /** Name */
            name?: string | null;
            /**
             * Hypothesis
             * @default
             */
            hypothesis?: string;
            /**
             * Sequential
             * @default false
             */
            sequential?: boolean;
            /**
             * Alpha
             * @description The chance of a false verdict.
             * @default 0.05
             */
            alpha?: number;
            /**
             * Margin
             * @description Asks whether the challenger is at most this much worse, from 0 to 1.
             */
            margin?: number | null;
            /**
             * P0
             * @description Sequential: the share of wins that is no gain.
             * @default 0.5
             */
            p0?: number;
            /**
             * P1
             * @description Sequential: the share of wins worth finding.
             * @default 0.65
             */
            p1?: number;
            /**
             * Beta
             * @description Sequential: the chance to miss p1.
             * @default 0.1
             */
            beta?: number;
            /**
             * Max Trials
             * @description Sequential: wins and losses.
             * @default 200
             */
            max_trials?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Max Cost */
            max_cost?: number | null;
            /**
             * Seed
             * @description Of the rows' order and the bootstrap.
             * @default 0
             */
            seed?: number;
        };
        /**
         * ComparedRowView
         * @description With repeats, scores are means, and the texts are of the first repeat that counted.
         */
        ComparedRowView: {
            /** Number */
            number: number;
            /** Position */
            position: number;
            /** Category */
            category: string | null;
            /**
             * Outcome
             * @enum {string}
             */
            outcome: "win" | "loss" | "tie" | "error" | "duplicate" | "unscored";
            /** Gain */
            gain: number | null;
            /** Error */
            error: string | null;
            /** Input */
            input: string;
            /** Expected */
            expected: string | null;
            baseline: components["schemas"]["SideOutput"];
            challenger: components["schemas"]["SideOutput"];
            /**
             * Parts
             * @description Baseline and challenger, by name.
             */
            parts: {
                [key: string]: (number)[];
            };
            judgement: components["schemas"]["Judgement"] | null;
            /** Shortened */
            shortened: boolean;
        };
        /**
         * ComparisonForecast
         * @description For all rows. A sequential comparison usually stops before that.
         */
        ComparisonForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /** Rows */
            rows: number;
            sequential: components["schemas"]["SequentialOutlook"] | null;
            margin: components["schemas"]["MarginOutlook"] | null;
            /** Warnings */
            warnings: string[];
        };
        /** ComparisonSummary */
        ComparisonSummary: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            job: components["schemas"]["JobView"];
            /** Verdict */
            verdict: ("better" | "no_worse" | "worse" | "not_established") | null;
            /** Sentence */
            sentence: string | null;
        };
        /** ComparisonView */
        ComparisonView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Name */
            name: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            job: components["schemas"]["JobView"];
            /** Verdict */
            verdict: ("better" | "no_worse" | "worse" | "not_established") | null;
            /** Sentence */
            sentence: string | null;
            setup: components["schemas"]["Setup"];
            baseline: components["schemas"]["VersionView"];
            challenger: components["schemas"]["VersionView"];
            standing: components["schemas"]["Standing"];
            chart: components["schemas"]["Chart"] | null;
            /** @description Null until it has ended. */
            result: components["schemas"]["Conclusion"] | null;
        };
        /** Conclusion */
        Conclusion: {
            /**
             * Verdict
             * @description "no_worse" comes only with a margin.
             * @enum {string}
             */
            verdict: "better" | "no_worse" | "worse" | "not_established";
            /** Sentence */
            sentence: string;
            /**
             * Measure
             * @description What `difference` is: of mean scores, or (wins - losses) / rows.
             * @enum {string}
             */
            measure: "score" | "net_wins";
            /** Difference */
            difference: number | null;
            /**
             * Interval
             * @description Leaves out zero exactly if it is better or worse.
             */
            interval: (number)[] | null;
            /**
             * Alpha
             * @description Of the verdict and intervals. Earlier looks can put it under the option.
             */
            alpha: number | null;
            /** Rows Used */
            rows_used: number;
            /**
             * Missing
             * @description Rows that lack a score, for some repeats or for all.
             * @default 0
             */
            missing: number;
            /**
             * Unproven
             * @description The scored rows' verdict, where what is missing could undo it.
             */
            unproven: ("better" | "worse" | "not_established") | null;
            /**
             * Reused
             * @description Replies that were not asked for this time.
             */
            reused: number | null;
            /**
             * P Value
             * @description Null in a sequential comparison. With a margin, of that test.
             */
            p_value: number | null;
            /**
             * Bootstrap Interval
             * @description Null if it disputes the verdict.
             */
            bootstrap_interval: (number)[] | null;
            /**
             * Effect Size
             * @description Cohen's d of the paired differences.
             */
            effect_size: number | null;
            /** Effect Words */
            effect_words: string | null;
            /**
             * More Rows
             * @description About how many would settle an open question.
             */
            more_rows: number | null;
            /**
             * Ending
             * @enum {string}
             */
            ending: "boundary" | "no_difference" | "max_trials" | "ties" | "errors" | "max_calls" | "max_tokens" | "max_cost" | "all_rows";
            /** Ending Text */
            ending_text: string;
            standing: components["schemas"]["Standing"];
            baseline: components["schemas"]["SideSummary"];
            challenger: components["schemas"]["SideSummary"];
            /**
             * Challenger Floor
             * @description With 0 for each missing score.
             */
            challenger_floor: number | null;
            pairwise: components["schemas"]["PairwiseSummary"] | null;
            /** Dimensions */
            dimensions: components["schemas"]["Breakdown"][];
            /** Categories */
            categories: components["schemas"]["Breakdown"][];
            /**
             * Revision
             * @description Of the dataset.
             * @default 1
             */
            revision: number;
            /** Caveats */
            caveats: string[];
        };
        /** ConfirmationView */
        ConfirmationView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Optimization Id */
            optimization_id: number;
            /** Candidate Id */
            candidate_id: number;
            /**
             * Pairs
             * @description Test rows on which the two outputs differ.
             */
            pairs: number;
            /** Identical */
            identical: number;
            /**
             * Answered
             * @description Pairs with a vote that counts.
             */
            answered: number;
            /**
             * Votes
             * @description With second votes on a pair, and those that came too late.
             */
            votes: number;
            /**
             * Late
             * @description Votes that came after the verdict, and do not count.
             */
            late: number;
            /**
             * Fewest
             * @description The fewest pairs that can give a verdict.
             */
            fewest: number;
            /** @description Null, to keep it blind, until enough are seen. */
            outcome: components["schemas"]["BlindOutcome"] | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * Conflict
         * @description The file and an edit have both changed a cell, or the file lacks a row that was edited.
         */
        Conflict: {
            /** Position */
            position: number;
            /** Column */
            column: string | null;
            /** Edit */
            edit: string;
            /** File */
            file: string | null;
        };
        /** Confusion */
        Confusion: {
            /** Labels */
            labels: components["schemas"]["LabelRates"][];
            /**
             * Matrix
             * @description Outputs, by expected and then answered label.
             */
            matrix: number[][];
            /**
             * Mistakes
             * @description The largest cells off the diagonal.
             */
            mistakes: components["schemas"]["Mistake"][];
            /** Outputs */
            outputs: number;
            /** Accuracy */
            accuracy: number;
            /**
             * Checked By
             * @description Evaluators. Without any, texts are compared.
             */
            checked_by: string[];
        };
        /** ConnectionResult */
        ConnectionResult: {
            /** Ok */
            ok: boolean;
            /**
             * Message
             * @description How long the reply took, or why none came.
             */
            message: string;
        };
        /** Corrected */
        Corrected: {
            /** Rate */
            rate: number;
            /** Interval */
            interval: (number)[];
            labels_alone: components["schemas"]["Share"];
        };
        /** Counts */
        Counts: {
            /**
             * Both Pass
             * @default 0
             */
            both_pass: number;
            /**
             * False Alarms
             * @default 0
             */
            false_alarms: number;
            /**
             * Missed
             * @default 0
             */
            missed: number;
            /**
             * Caught
             * @default 0
             */
            caught: number;
        };
        /** DatasetView */
        DatasetView: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Columns */
            columns: string[];
            roles: components["schemas"]["Roles"];
            /** Revision */
            revision: number;
            /** Row Count */
            row_count: number;
            /**
             * Deleted Count
             * @description Rows that can be restored. They keep their positions.
             */
            deleted_count: number;
            /** Test Count */
            test_count: number;
            /** Version Count */
            version_count: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** Deleted */
        Deleted: {
            /** Calls */
            calls: number;
            /**
             * Rows
             * @description Of datasets, that were made from these calls alone.
             */
            rows: number;
            /**
             * Prompts Left
             * @description Versions that hold such a row as an example.
             */
            prompts_left: string[];
        };
        /** Dimension */
        Dimension: {
            /** Name */
            name: string;
            /**
             * Weight
             * @description 0 reports the score without using it.
             * @default 1
             */
            weight?: number;
            /**
             * Description
             * @default
             */
            description?: string;
            /** Levels */
            levels: components["schemas"]["Level"][];
        };
        /**
         * DimensionGrade
         * @description One dimension of a rubric: `score` is from 0 to 1, and `value` on its own levels.
         *
         *     A function's mark for one field is a dimension without weight, since it gives its score itself.
         */
        DimensionGrade: {
            /** Name */
            name: string;
            /** Weight */
            weight: number;
            /** Score */
            score: number;
            /** Value */
            value: number;
            /** Reason */
            reason: string;
        };
        /** DownsizeOptions */
        DownsizeOptions: {
            /**
             * Seed
             * @description Fixes every random choice of the search.
             * @default 0
             */
            seed?: number;
            /**
             * Max Rounds
             * @description Cap on rounds. A round proposes a few edits and tests them on rows.
             */
            max_rounds?: number | null;
            /**
             * Max Reflections
             * @description For all models.
             */
            max_reflections?: number | null;
            /**
             * @description What the search maximises.
             * @default {
             *       "quality": 1,
             *       "cost": 0,
             *       "latency": 0,
             *       "length": 0
             *     }
             */
            objectives?: components["schemas"]["Objectives"];
            /**
             * Selection
             * @description How the parents of new prompts are chosen.
             * @default pareto
             * @enum {string}
             */
            selection?: "pareto" | "tournament" | "greedy";
            /**
             * @description Used by tournament selection.
             * @default {
             *       "population": 8,
             *       "size": 3,
             *       "elitism": 2,
             *       "crossover_rate": 0.3,
             *       "mutation_rate": 0.7
             *     }
             */
            tournament?: components["schemas"]["Tournament"];
            /**
             * @description Used by greedy selection.
             * @default {
             *       "threshold": 0.01
             *     }
             */
            greedy?: components["schemas"]["Greedy"];
            /**
             * Evolve
             * @description Which templates may change; auto takes those that hold instructions.
             * @default auto
             * @enum {string}
             */
            evolve?: "auto" | "system" | "user" | "both";
            /**
             * Brief
             * @description Guidance for the reflection model.
             * @default
             */
            brief?: string;
            /**
             * Locked
             * @description Passages of the prompt that must stay word for word.
             */
            locked?: string[];
            /**
             * Task
             * @description A description of the task, to draft first prompts from.
             * @default
             */
            task?: string;
            /**
             * Worked Examples
             * @description Whether search rows may be added to the prompt as examples.
             * @default true
             */
            worked_examples?: boolean;
            /**
             * Nearest Examples
             * @description Worked examples that the prompt may choose for each input. With 0, every input gets the same ones.
             * @default 5
             */
            nearest_examples?: number;
            /**
             * Max Length
             * @description Cap on a prompt's characters, worked examples included. By default, instructions may grow to twice their length plus 6,000.
             */
            max_length?: number | null;
            /** @description Stop when the score stops rising. */
            plateau?: components["schemas"]["Plateau"] | null;
            /** @description Writes the new prompts. By default, the prompt's own model. */
            reflection_model?: components["schemas"]["ModelSpec"] | null;
            /**
             * Max Calls
             * @description To all task models, final test included.
             * @default 2000
             */
            max_calls?: number;
            /**
             * Max Tokens
             * @description Tokens of all models, judges and reflection included.
             */
            max_tokens?: number | null;
            /**
             * Max Cost
             * @description Dollars for all models, judges and reflection included.
             */
            max_cost?: number | null;
            /**
             * Test Rows
             * @description Most test rows to use. By default, a quarter of max_calls.
             */
            test_rows?: number | null;
            /**
             * Use Rows
             * @description Search on the rows that are marked as generated, the others, or both.
             * @default all
             * @enum {string}
             */
            use_rows?: "all" | "stored" | "generated";
            /**
             * Add Cases
             * @description Only an optimization adds cases.
             * @default 0
             */
            add_cases?: number;
            /** Models */
            models: components["schemas"]["ModelSpec"][];
            /**
             * Margin
             * @default 0.03
             */
            margin?: number;
            /**
             * Monthly Calls
             * @description For the saving.
             */
            monthly_calls?: number | null;
        };
        /**
         * DownsizingForecast
         * @description If all of the budget is used. A run ends sooner once nothing cheaper can get there.
         */
        DownsizingForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /**
             * Decided By
             * @enum {string}
             */
            decided_by: "evaluators" | "present_outputs" | "pairwise_judge";
            /**
             * Basis
             * @description What decides, as a sentence.
             */
            basis: string;
            /** Search Rows */
            search_rows: number;
            /** Test Rows */
            test_rows: number;
            margin: components["schemas"]["MarginOutlook"];
        };
        /** DownsizingSummary */
        DownsizingSummary: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            result: components["schemas"]["Finding"] | null;
        };
        /** DownsizingView */
        DownsizingView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            result: components["schemas"]["Finding"] | null;
            options: components["schemas"]["DownsizeOptions"];
            /**
             * Decided By
             * @enum {string}
             */
            decided_by: "evaluators" | "present_outputs" | "pairwise_judge";
            /** Basis */
            basis: string;
            present: components["schemas"]["VersionView"];
            /** @description Null until one is chosen. */
            candidate: components["schemas"]["VersionView"] | null;
            /**
             * Comparison Id
             * @description Of the final test, with its rows and reports.
             */
            comparison_id: number | null;
            /** Models */
            models: components["schemas"]["ModelStanding"][];
        };
        /** DraftCheck */
        DraftCheck: {
            /** Problems */
            problems: components["schemas"]["PromptProblem"][];
            /** @description As it would be stored, if each field is sound. */
            prompt: components["schemas"]["PromptView"] | null;
        };
        /** DraftRequest */
        DraftRequest: {
            /**
             * Task
             * @description By default, the columns and rows must tell.
             */
            task?: string | null;
            model: components["schemas"]["ModelSpec"];
        };
        /** Edit */
        Edit: {
            /**
             * Author
             * @description For the history. By default, the caller.
             */
            author?: string | null;
            /**
             * Change
             * @default []
             */
            change?: components["schemas"]["RowEdit"][];
            /**
             * Add
             * @default []
             */
            add?: {
                [key: string]: string;
            }[];
            /**
             * Delete
             * @default []
             */
            delete?: number[];
            /**
             * Restore
             * @default []
             */
            restore?: number[];
            /** @description All of them. */
            roles?: components["schemas"]["Roles"] | null;
            /**
             * Revision
             * @description The one that you saw. What has changed since is not overwritten.
             */
            revision?: number | null;
            /**
             * Note
             * @default
             */
            note?: string;
        };
        /** EditRequest */
        EditRequest: {
            /** System */
            system?: string | null;
            /** User */
            user?: string | null;
            /**
             * Messages
             * @description In place of `system` and `user`.
             */
            messages?: components["schemas"]["Turn"][] | null;
            /** Tools */
            tools?: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice?: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format?: {
                [key: string]: unknown;
            } | null;
            /**
             * Wish
             * @description Such as "shorter, and never promise refunds".
             */
            wish: string;
            /** @description Writes the edit. */
            model: components["schemas"]["ModelSpec"];
            /**
             * Version Id
             * @description Its failures and notes are read.
             */
            version_id?: number | null;
            /**
             * Template
             * @description The text to edit: system, user, `tool NAME`, …
             * @default auto
             */
            template?: string;
        };
        /** EmbeddedView */
        EmbeddedView: {
            /** Name */
            name: string;
            /**
             * Available
             * @description Whether this platform can run it.
             */
            available: boolean;
            /**
             * Downloaded
             * @description If not, its first call downloads it.
             */
            downloaded: boolean;
            /** Context Tokens */
            context_tokens: number | null;
        };
        /** EndpointView */
        EndpointView: {
            /** Base Url */
            base_url: string;
            /** Has Key */
            has_key: boolean;
            /**
             * Used By
             * @description The versions and judges that call it, in words.
             */
            used_by: string | null;
        };
        /** EvaluatorAgreement */
        EvaluatorAgreement: {
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Badge */
            badge: string;
            /**
             * Rows
             * @description Outputs with both its score and people's verdict.
             */
            rows: number;
            counts: components["schemas"]["Counts"];
            /** Kappa */
            kappa: number | null;
            /** Kappa Interval */
            kappa_interval: (number)[] | null;
            agreed: components["schemas"]["Share"];
            bad_caught: components["schemas"]["Share"];
            good_passed: components["schemas"]["Share"];
            /**
             * Tuned
             * @description Labels left out because they may have tuned this judge.
             */
            tuned: number;
            /**
             * Unscored
             * @description Labelled outputs that it has yet to score.
             */
            unscored: number;
            /**
             * Errors
             * @description Labelled outputs to which it could give no score.
             */
            errors: number;
            /** First Error */
            first_error: string | null;
        };
        /** EvaluatorSummary */
        EvaluatorSummary: {
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Weight */
            weight: number;
            /** Scored */
            scored: number;
            /** Score */
            score: number | null;
            /** Pass Rate */
            pass_rate: number | null;
            /**
             * Fields
             * @description Where it marks fields one by one.
             */
            fields: components["schemas"]["FieldRate"][];
        };
        /** EvaluatorTrial */
        EvaluatorTrial: {
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"] | components["schemas"]["RubricDefinition"];
            /** Position */
            position: number;
            /** Output */
            output: string;
        };
        /** EvaluatorView */
        EvaluatorView: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"] | components["schemas"]["RubricDefinition"];
            /**
             * Problem
             * @description Why it cannot run now, such as a broken plugin file.
             */
            problem: string | null;
        };
        /** FeedbackView */
        FeedbackView: {
            /** Trace Id */
            trace_id: string;
            /** Thumb */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string;
        };
        /** FieldProblem */
        FieldProblem: {
            /**
             * Path
             * @description From `body`, `query` or `path` down to the field.
             */
            path: (string | number)[];
            /**
             * Message
             * @description To stand beside the field, which it does not name.
             */
            message: string;
        };
        /** FieldRate */
        FieldRate: {
            /** Name */
            name: string;
            /**
             * Rate
             * @description How often it is right. A cut-off or refused reply is wrong.
             */
            rate: number;
            /**
             * Outputs
             * @description That have a mark for this field.
             */
            outputs: number;
        };
        /** FilledPrompt */
        FilledPrompt: {
            /** Version Id */
            version_id: number;
            /**
             * Messages
             * @description To send to the model as they are.
             */
            messages: {
                [key: string]: unknown;
            }[];
        };
        /**
         * FinalTest
         * @description The baseline and the search's best, on rows that the search never saw.
         */
        FinalTest: {
            /** Best Id */
            best_id: number;
            /**
             * Revision
             * @description Of the dataset.
             * @default 1
             */
            revision: number;
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /** Baseline */
            baseline: number | null;
            /** Candidate */
            candidate: number | null;
            /** Difference */
            difference: number | null;
            /** Interval */
            interval: (number)[] | null;
            /** P Value */
            p_value: number;
            /**
             * Alpha
             * @description Of the verdict and interval; looks can lower it.
             * @default 0.05
             */
            alpha: number;
            /** Rows */
            rows: number;
            /** Dropped */
            dropped: number;
            /** Improved */
            improved: number;
            /** Regressed */
            regressed: number;
            /**
             * Unanswered
             * @description The baseline's outputs that were blank or refused.
             * @default 0
             */
            unanswered: number;
            /**
             * Looks
             * @description Verdicts that have used these rows, this one included.
             */
            looks: number;
            /**
             * Tested
             * @description Every candidate of this run that has met them.
             */
            tested: number[];
            /** Sentence */
            sentence: string;
            /** Caveats */
            caveats: string[];
        };
        /** Finding */
        Finding: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "no_worse" | "not_established";
            /** Sentence */
            sentence: string;
            /**
             * Cost Ratio
             * @description New to old, for a call.
             */
            cost_ratio: number | null;
            saving: components["schemas"]["Saving"] | null;
            test: components["schemas"]["MarginTest"];
        };
        /** FirstLook */
        FirstLook: {
            roles: components["schemas"]["Roles"];
            /**
             * Answer Is Proposed
             * @description No name settles it, so a person should confirm.
             */
            answer_is_proposed: boolean;
            /**
             * Guesses
             * @description The roles, as sentences.
             */
            guesses: string[];
            starter: components["schemas"]["Starter"];
            /**
             * Request
             * @description What the starter sends for row 1, as short texts.
             */
            request: components["schemas"]["ShownMessage"][];
            /**
             * Expected
             * @description Row 1's expected answer.
             */
            expected: string | null;
            /** Warnings */
            warnings: string[];
        };
        /**
         * Forecast
         * @description What work is expected to take. Replies already in the ledger will cost nothing.
         */
        Forecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
        };
        /** FunctionDefinition */
        FunctionDefinition: {
            /** Function */
            function: string;
            /**
             * Config
             * @default {}
             */
            config?: {
                [key: string]: unknown;
            };
        };
        /** GeneratedCase */
        GeneratedCase: {
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected?: string | null;
            /** Category */
            category: string;
            /**
             * Difficulty
             * @enum {string}
             */
            difficulty: "easy" | "medium" | "hard" | "adversarial";
            /**
             * Rubric
             * @description What a good answer must do, in plain words.
             */
            rubric: string;
        };
        /** GeneratedCases */
        GeneratedCases: {
            /**
             * Cases
             * @description From easy to adversarial. Nothing is saved yet.
             */
            cases: components["schemas"]["GeneratedCase"][];
            /** Duplicates */
            duplicates: number;
            /** Unusable */
            unusable: number;
            /** Notices */
            notices: string[];
        };
        /** GradeView */
        GradeView: {
            /**
             * Score
             * @description From 0 to 1.
             */
            score: number | null;
            /**
             * Value
             * @description On the evaluator's own scale.
             */
            value: number | null;
            /** Feedback */
            feedback: string;
            /** Error */
            error: string | null;
            /** Raw Reply */
            raw_reply: string | null;
            /**
             * Dimensions
             * @description Of a rubric, or a function's fields.
             * @default []
             */
            dimensions: components["schemas"]["DimensionGrade"][];
        };
        /**
         * Greedy
         * @description Settings of `selection: greedy`.
         */
        Greedy: {
            /**
             * Threshold
             * @description The gain, on the 0-1 scale, that a change must exceed.
             * @default 0.01
             */
            threshold?: number;
        };
        /**
         * Grid
         * @description Scores by candidate, then by row; null where it did not run or got no score.
         */
        Grid: {
            /**
             * Positions
             * @description The winner's search rows, and those most often run.
             */
            positions: number[];
            /** Scores */
            scores: (number | null)[][];
        };
        /** ImportPreview */
        ImportPreview: {
            /** Columns */
            columns: string[];
            /**
             * Rows
             * @description The first rows, with long cells shortened.
             */
            rows: string[][];
            /** Row Count */
            row_count: number;
            /** @description Those given, or else guessed from the columns. */
            roles: components["schemas"]["Roles"];
            first_look: components["schemas"]["FirstLook"];
            /**
             * Format
             * @enum {string}
             */
            format: "csv" | "xlsx" | "jsonl" | "json" | "yaml" | "parquet";
            /** Separator */
            separator: string | null;
            /** Header Row */
            header_row: number | null;
            /** Encoding */
            encoding: string | null;
            /** Sheet */
            sheet: string | null;
            /** Sheets */
            sheets: string[];
            /** Notices */
            notices: string[];
        };
        /** IssuedToken */
        IssuedToken: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /**
             * Role
             * @enum {string}
             */
            role: "admin" | "labeller" | "application";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Secret
             * @description For `Authorization: Bearer`. It is shown only this once.
             */
            secret: string;
            link: components["schemas"]["SignInLink"];
        };
        /** JobView */
        JobView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /**
             * Revision
             * @description Of the dataset. Later edits are no part of the job.
             */
            revision: number;
            /** Kind */
            kind: string;
            /** Title */
            title: string;
            /**
             * Status
             * @enum {string}
             */
            status: "queued" | "running" | "stopping" | "stopped" | "failed" | "completed";
            /** Phase */
            phase: string;
            /** Done */
            done: number;
            /** Total */
            total: number;
            spend: components["schemas"]["Spend"];
            /** Error */
            error: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Finished At */
            finished_at: string | null;
        };
        /** JudgeDefinition */
        JudgeDefinition: {
            /**
             * Judge
             * @description The criteria, a template.
             */
            judge: string;
            /**
             * Scale
             * @description Null for pass or fail.
             */
            scale?: (number)[] | null;
            model: components["schemas"]["ModelSpec"];
        };
        /** JudgeOfKind */
        JudgeOfKind: {
            model: components["schemas"]["ModelSpec"];
            /**
             * Weight
             * @description 0 reports the score without using it.
             * @default 0
             */
            weight?: number;
        };
        /** JudgedCase */
        JudgedCase: {
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Output Id */
            output_id: number;
            /** Output */
            output: string;
            /** Trace */
            trace: string | null;
            /**
             * Cell
             * @enum {string}
             */
            cell: "both_pass" | "false_alarms" | "missed" | "caught";
            /** Score */
            score: number;
            /** Feedback */
            feedback: string;
            /** Labels */
            labels: components["schemas"]["Label"][];
        };
        /** Judgement */
        Judgement: {
            baseline_first: components["schemas"]["Answer"];
            challenger_first: components["schemas"]["Answer"];
        };
        /** Judging */
        Judging: {
            /**
             * Evaluators
             * @description By default the dataset's, or none beside a pairwise judge.
             */
            evaluators?: number[] | null;
            /** @description If given, it decides every row. */
            pairwise?: components["schemas"]["Pairwise"] | null;
        };
        /** Kind */
        Kind: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Description */
            description: string;
            /** Remedy */
            remedy: string;
            /**
             * Lies In
             * @enum {string}
             */
            lies_in: "prompt" | "data" | "evaluator";
            /** Rows */
            rows: number;
            /** Positions */
            positions: number[];
            /** Examples */
            examples: components["schemas"]["KindExample"][];
            /**
             * Brief
             * @description For the optimizer's brief, or a wish to the assistant.
             */
            brief: string;
        };
        /** KindEdit */
        KindEdit: {
            /** Name */
            name?: string | null;
            /** Description */
            description?: string | null;
            /** Remedy */
            remedy?: string | null;
            /**
             * Absorb
             * @description Kinds to merge into this one.
             * @default []
             */
            absorb?: number[];
        };
        /** KindExample */
        KindExample: {
            /** Position */
            position: number;
            /** Input */
            input: string;
            /** Expected */
            expected: string | null;
            /** Output */
            output: string;
        };
        /** Kinds */
        Kinds: {
            /**
             * Kinds
             * @description The largest first.
             */
            kinds: components["schemas"]["Kind"][];
            /**
             * Failures
             * @description On the search rows.
             */
            failures: number;
            /**
             * Sorted
             * @description Those that a model has read.
             */
            sorted: number;
            /**
             * Other
             * @description Those that it has read, and that fit no kind.
             */
            other: number;
            /**
             * Other Id
             * @description As the table's `kind`, it gives those.
             */
            other_id: number | null;
            /**
             * Job Id
             * @description Of the newest job that looked for them.
             */
            job_id: number | null;
        };
        /** KindsForecast */
        KindsForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /**
             * Failures
             * @description That the model would read.
             */
            failures: number;
        };
        /** KindsRequest */
        KindsRequest: {
            /** @description Reads the failures. */
            model: components["schemas"]["ModelSpec"];
            /**
             * Afresh
             * @description Name new kinds, in place of those that there are.
             * @default false
             */
            afresh?: boolean;
            /**
             * Max Failures
             * @description To be sorted, in all.
             * @default 200
             */
            max_failures?: number;
            /** Max Calls */
            max_calls?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Max Cost */
            max_cost?: number | null;
        };
        /** Label */
        Label: {
            /** Id */
            id: number;
            /** Author */
            author: string;
            /** Thumb */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string;
            /** Upheld */
            upheld: boolean;
            /** Settles */
            settles: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /**
         * LabelChange
         * @description A key that is left out stays as it was, so a thumb and a note can be saved apart.
         *
         *     A thumb that is turned over takes its note with it, unless `note` is given too.
         */
        LabelChange: {
            /** Author */
            author: string;
            /**
             * Thumb
             * @description Null clears the thumb.
             */
            thumb?: ("up" | "down") | null;
            /** Note */
            note?: string | null;
            /**
             * Upheld
             * @description True says that a judge who disagrees is wrong.
             * @default false
             */
            upheld?: boolean;
            /**
             * Settles
             * @description True makes this thumb the one that breaks a tie.
             * @default false
             */
            settles?: boolean;
        };
        /** LabelRates */
        LabelRates: {
            /** Label */
            label: string;
            /**
             * Expected
             * @description Outputs on the rows that expect it.
             */
            expected: number;
            /**
             * Answered
             * @description Outputs in its column of the matrix.
             */
            answered: number;
            /** Right */
            right: number;
            /** Precision */
            precision: number | null;
            /** Recall */
            recall: number | null;
            /**
             * Wrong Form
             * @description They name it, and fail all the same.
             */
            wrong_form: number;
            /**
             * Off List
             * @description They name no label, or several.
             */
            off_list: number;
            /**
             * No Answer
             * @description Cut off, refused or blank.
             */
            no_answer: number;
        };
        /** LabelWithText */
        LabelWithText: {
            /** Id */
            id: number;
            /** Author */
            author: string;
            /** Thumb */
            thumb: ("up" | "down") | null;
            /** Note */
            note: string;
            /** Upheld */
            upheld: boolean;
            /** Settles */
            settles: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Position */
            position: number;
            /**
             * Output Text
             * @description The output that the person saw.
             */
            output_text: string;
        };
        /** Labeller */
        Labeller: {
            /** Author */
            author: string;
            /** Up */
            up: number;
            /** Down */
            down: number;
        };
        /**
         * LabellingChange
         * @description A key that is left out stays as it was.
         */
        LabellingChange: {
            /**
             * Instructions
             * @default
             */
            instructions?: string;
            /**
             * Versions
             * @description Whose outputs everyone labels. None chosen: the two newest that have any.
             * @default []
             */
            versions?: number[];
            /**
             * File Labels Random
             * @description Whether the rows labelled in the imported file were drawn at random.
             * @default false
             */
            file_labels_random?: boolean;
        };
        /** LabellingView */
        LabellingView: {
            /** Instructions */
            instructions: string;
            /** Versions */
            versions: number[];
            /** File Labels Random */
            file_labels_random: boolean;
        };
        /** Level */
        Level: {
            /** Score */
            score: number;
            /** Description */
            description: string;
        };
        /** MarginOutlook */
        MarginOutlook: {
            /** Rows */
            rows: number;
            /**
             * Rows Needed
             * @description For an equally good one to pass four times in five.
             */
            rows_needed: number;
            /**
             * Fewest Rows
             * @description If the two never differ.
             */
            fewest_rows: number;
            /** Enough */
            enough: boolean;
            /** Sentence */
            sentence: string;
        };
        /**
         * MarginTest
         * @description The one choice against the present prompt and model, on rows that nothing had read.
         */
        MarginTest: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "no_worse" | "not_established";
            /** Margin */
            margin: number;
            /** Baseline */
            baseline: number | null;
            /** Candidate */
            candidate: number | null;
            /** Difference */
            difference: number | null;
            /** Interval */
            interval: (number)[] | null;
            /** P Value */
            p_value: number | null;
            /** Alpha */
            alpha: number | null;
            /** Rows */
            rows: number;
            /** Missing */
            missing: number;
            /** Improved */
            improved: number;
            /** Regressed */
            regressed: number;
            /** Caveats */
            caveats: string[];
        };
        /** MatrixCell */
        MatrixCell: {
            /** Version Id */
            version_id: number;
            /** Version */
            version: string;
            /**
             * Prompt
             * @description From 1. Cells with the same prompt share it.
             */
            prompt: number;
            model: components["schemas"]["ModelSpec"];
            /** Score */
            score: number | null;
            /**
             * Interval
             * @description 95%, for this cell alone.
             */
            interval: (number)[] | null;
            /**
             * Rows
             * @description That the score is of.
             */
            rows: number;
            /**
             * Is Partial
             * @description It lacks many rows that the others are scored on.
             */
            is_partial: boolean;
            /**
             * May Be Fitted
             * @description It was saved after a search had read some of them.
             */
            may_be_fitted: boolean;
            /**
             * Cost
             * @description Mean dollars for an output.
             */
            cost: number | null;
            /**
             * Latency
             * @description Mean seconds for an output.
             */
            latency: number | null;
            /**
             * On Front
             * @description No cheaper cell scores as high.
             */
            on_front: boolean;
        };
        /** Message */
        Message: {
            /** Role */
            role: string;
            /** Content */
            content?: string | {
                [key: string]: unknown;
            }[] | null;
            /** Tool Calls */
            tool_calls?: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Call Id */
            tool_call_id?: string | null;
            /** Name */
            name?: string | null;
        } & {
            [key: string]: unknown;
        };
        /** Mistake */
        Mistake: {
            /** Expected */
            expected: string;
            /** Answered */
            answered: string;
            /** Outputs */
            outputs: number;
        };
        /** ModelChoice */
        ModelChoice: {
            /** Name */
            name: string;
            /** Base Url */
            base_url: string | null;
            /**
             * Group
             * @description The provider's label, or the endpoint's address.
             */
            group: string;
            /**
             * Ready
             * @description Whether it can be called with no more set-up.
             */
            ready: boolean;
            /**
             * Input Price
             * @description Dollars per million tokens; null if unknown.
             */
            input_price: number | null;
            /** Output Price */
            output_price: number | null;
        };
        /**
         * ModelSpec
         * @description A litellm name, any name with the `base_url` of an OpenAI-compatible server, or `local/…`.
         *
         *     A setting left as None is not sent, so the provider's default applies.
         */
        ModelSpec: {
            /** Name */
            name: string;
            /** Base Url */
            base_url?: string | null;
            /**
             * Api Key Env
             * @description The variable that holds the key.
             */
            api_key_env?: string | null;
            /** Temperature */
            temperature?: number | null;
            /** Top P */
            top_p?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Seed */
            seed?: number | null;
            /** Reasoning Effort */
            reasoning_effort?: string | null;
            /** Stop */
            stop?: string[] | null;
            /**
             * Params
             * @description Added to the request.
             * @default {}
             */
            params?: {
                [key: string]: unknown;
            };
            /**
             * Headers
             * @default {}
             */
            headers?: {
                [key: string]: string;
            };
            /**
             * Variables
             * @description Digests of what each ${NAME} held when the model was read from its file.
             * @default {}
             */
            variables?: {
                [key: string]: string;
            };
            /**
             * Api Version
             * @description Azure's.
             */
            api_version?: string | null;
            /**
             * Region
             * @description Bedrock's region, or Vertex's location.
             */
            region?: string | null;
            /**
             * Project
             * @description Vertex's.
             */
            project?: string | null;
            /**
             * Input Price
             * @description Dollars per million tokens.
             */
            input_price?: number | null;
            /**
             * Output Price
             * @description Dollars per million tokens.
             */
            output_price?: number | null;
            /** Cached Input Price */
            cached_input_price?: number | null;
            /**
             * Context Tokens
             * @description The model's context window.
             */
            context_tokens?: number | null;
            /** Max Concurrency */
            max_concurrency?: number | null;
            /**
             * Retries
             * @default 5
             */
            retries?: number;
            /**
             * Timeout Seconds
             * @default 300
             */
            timeout_seconds?: number;
        };
        /**
         * ModelStanding
         * @description On the check rows, which chose among the models. Only the final test proves anything.
         */
        ModelStanding: {
            model: components["schemas"]["ModelSpec"];
            /**
             * Status
             * @enum {string}
             */
            status: "waiting" | "searching" | "in" | "out" | "chosen";
            /** Reason */
            reason: string;
            /** Calls */
            calls: number;
            /** Rows */
            rows: number;
            /**
             * Gap As Is
             * @description To the present model, with the prompt as it is.
             */
            gap_as_is: number | null;
            /**
             * Gap
             * @description With its best prompt.
             */
            gap: number | null;
            /** Cost Ratio */
            cost_ratio: number | null;
            /** Latency */
            latency: number | null;
        };
        /** NearestExample */
        NearestExample: {
            /** User */
            user: string;
            /** Assistant */
            assistant: string;
        };
        /**
         * NearestExamples
         * @description The `count` examples that are most like the rendered message are sent before it.
         */
        NearestExamples: {
            /** Count */
            count: number;
            /** Examples */
            examples: components["schemas"]["NearestExample"][];
        };
        /** NewComparison */
        NewComparison: {
            /**
             * Evaluators
             * @description By default the dataset's, or none beside a pairwise judge.
             */
            evaluators?: number[] | null;
            /** @description If given, it decides every row. */
            pairwise?: components["schemas"]["Pairwise"] | null;
            /** Baseline */
            baseline: number;
            /** Challenger */
            challenger: number;
            /**
             * @default {
             *       "hypothesis": "",
             *       "sequential": false,
             *       "alpha": 0.05,
             *       "p0": 0.5,
             *       "p1": 0.65,
             *       "beta": 0.1,
             *       "max_trials": 200,
             *       "seed": 0
             *     }
             */
            options?: components["schemas"]["CompareOptions"];
            /**
             * Generate
             * @description False uses only the rows that have both outputs.
             * @default true
             */
            generate?: boolean;
            /**
             * Fresh
             * @description Ask for every reply afresh, and reuse none.
             * @default false
             */
            fresh?: boolean;
        };
        /** NewDataset */
        NewDataset: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Roles
             * @description As JSON. By default they are guessed.
             */
            roles?: string | null;
            /**
             * Name
             * @description By default, the file's name.
             */
            name?: string | null;
            /**
             * Seed
             * @description Picks the test rows, without a split column.
             * @default 0
             */
            seed?: number;
        };
        /** NewDownsizing */
        NewDownsizing: {
            /**
             * Version
             * @description The present prompt and model.
             */
            version: number;
            options: components["schemas"]["DownsizeOptions"];
            /** @description If given, it decides every row. */
            pairwise?: components["schemas"]["Pairwise"] | null;
        };
        /** NewEndpoint */
        NewEndpoint: {
            /** Base Url */
            base_url: string;
            /**
             * Key
             * @description If blank, a stored key stays.
             */
            key?: string | null;
        };
        /** NewEvaluator */
        NewEvaluator: {
            /** Name */
            name: string;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"] | components["schemas"]["RubricDefinition"];
        };
        /** NewFeedback */
        NewFeedback: {
            /** Trace Id */
            trace_id: string;
            /**
             * Thumb
             * @description Null takes an earlier thumb back.
             */
            thumb?: ("up" | "down") | null;
            /** Note */
            note?: string | null;
            /**
             * User
             * @description By which the trace can be found and deleted.
             */
            user?: string | null;
        };
        /** NewKey */
        NewKey: {
            /**
             * Key
             * Format: password
             */
            key: string;
        };
        /** NewMatrix */
        NewMatrix: {
            /**
             * Versions
             * @description Their prompts.
             */
            versions: number[];
            /** Models */
            models: components["schemas"]["ModelSpec"][];
        };
        /** NewName */
        NewName: {
            /** Name */
            name: string;
        };
        /** NewOptimization */
        NewOptimization: {
            /**
             * Versions
             * @description Where to start. The first is the baseline, and all run on its model.
             */
            versions: number[];
            /**
             * @default {
             *       "seed": 0,
             *       "objectives": {
             *         "cost": 0,
             *         "latency": 0,
             *         "length": 0,
             *         "quality": 1
             *       },
             *       "selection": "pareto",
             *       "tournament": {
             *         "crossover_rate": 0.3,
             *         "elitism": 2,
             *         "mutation_rate": 0.7,
             *         "population": 8,
             *         "size": 3
             *       },
             *       "greedy": {
             *         "threshold": 0.01
             *       },
             *       "evolve": "auto",
             *       "brief": "",
             *       "locked": [],
             *       "task": "",
             *       "worked_examples": true,
             *       "nearest_examples": 5,
             *       "max_calls": 1000,
             *       "use_rows": "all",
             *       "add_cases": 0
             *     }
             */
            options?: components["schemas"]["OptimizeOptions"];
        };
        /** NewToken */
        NewToken: {
            /** Name */
            name: string;
            /**
             * Role
             * @default labeller
             * @enum {string}
             */
            role?: "admin" | "labeller" | "application";
        };
        /** NewTuning */
        NewTuning: {
            /**
             * Evaluator Id
             * @description The judge to improve. Null drafts one.
             */
            evaluator_id?: number | null;
            /**
             * Name
             * @description Of a drafted judge.
             * @default Drafted judge
             */
            name?: string;
            /** @description Of a drafted judge. By default, the newest prompt's. */
            model?: components["schemas"]["ModelSpec"] | null;
            /**
             * @default {
             *       "max_calls": 600,
             *       "seed": 0,
             *       "brief": "",
             *       "worked_examples": true
             *     }
             */
            options?: components["schemas"]["TuneOptions"];
            /** @description Go on to optimize a prompt against the drafted judge, in the same job. */
            optimize?: components["schemas"]["NewOptimization"] | null;
        };
        /** NewVersion */
        NewVersion: {
            /** System */
            system?: string | null;
            /** User */
            user?: string | null;
            /**
             * Messages
             * @description In place of `system` and `user`.
             */
            messages?: components["schemas"]["Turn"][] | null;
            /** Tools */
            tools?: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice?: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format?: {
                [key: string]: unknown;
            } | null;
            model: components["schemas"]["ModelSpec"];
            /**
             * Repeats
             * @description Outputs drawn for each row.
             * @default 1
             */
            repeats?: number;
            /**
             * Note
             * @default
             */
            note?: string;
            /**
             * Parent Id
             * @description The version that was edited.
             */
            parent_id?: number | null;
        };
        /**
         * Objectives
         * @description What the search maximises. Cost, latency and length count relative to the first prompt's.
         */
        Objectives: {
            /**
             * Quality
             * @description Weight of the evaluators' score.
             * @default 1
             */
            quality?: number;
            /**
             * Cost
             * @description Weight of the cost of a call.
             * @default 0
             */
            cost?: number;
            /**
             * Latency
             * @description Weight of the time a call takes.
             * @default 0
             */
            latency?: number;
            /**
             * Length
             * @description Weight of the prompt's length.
             * @default 0
             */
            length?: number;
        };
        /** OptimizationForecast */
        OptimizationForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /** Search Rows */
            search_rows: number;
            /** Test Rows */
            test_rows: number;
            /** Search Calls */
            search_calls: number;
            /** Proposals */
            proposals: number;
            /**
             * Seconds
             * @description Rough; null until a call's latency is known.
             */
            seconds: number | null;
            /** Caveats */
            caveats: string[];
        };
        /** OptimizationSummary */
        OptimizationSummary: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Versions */
            versions: number[];
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            test: components["schemas"]["FinalTest"] | null;
            /**
             * Verdicts
             * @description Every verdict that it has had, oldest first.
             */
            verdicts: components["schemas"]["RunVerdict"][];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** OptimizationView */
        OptimizationView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Versions */
            versions: number[];
            job: components["schemas"]["JobView"];
            /** @description Null until the job is completed. */
            test: components["schemas"]["FinalTest"] | null;
            /**
             * Verdicts
             * @description Every verdict that it has had, oldest first.
             */
            verdicts: components["schemas"]["RunVerdict"][];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            options: components["schemas"]["OptimizeOptions"];
            /** Search Rows */
            search_rows: number;
            /** Test Rows */
            test_rows: number;
            /**
             * Added Cases
             * @description The first has position -1, and so on.
             * @default []
             */
            added_cases: components["schemas"]["GeneratedCase"][];
            /** Candidates */
            candidates: components["schemas"]["CandidateView"][];
            /** Best Id */
            best_id: number;
            /** Cost Front */
            cost_front: number[];
            /** History */
            history: components["schemas"]["Progress"][];
            /** Rejections */
            rejections: components["schemas"]["Rejection"][];
            /** Calls */
            calls: number;
            /** Reflections */
            reflections: number;
            /** Rounds */
            rounds: number;
            /** Stop Reason */
            stop_reason: ("max_calls" | "max_rounds" | "max_reflections" | "budget" | "plateau" | "perfect" | "exhausted") | null;
            /**
             * Changes
             * @description How the best differs from its start, and why.
             */
            changes: string[];
            shorter: components["schemas"]["ShorterPrompt"] | null;
            /** Notices */
            notices: string[];
            /**
             * Ending
             * @description Why the search ended, as a sentence.
             */
            ending: string | null;
            /**
             * Ending Cap
             * @description The cap to raise, if one ended the search.
             */
            ending_cap: ("max_calls" | "max_tokens" | "max_cost" | "max_rounds" | "max_reflections") | null;
            /**
             * Spare Test Rows
             * @description The dataset's test rows that the run has not used.
             */
            spare_test_rows: number;
        };
        /** OptimizeOptions */
        OptimizeOptions: {
            /**
             * Seed
             * @description Fixes every random choice of the search.
             * @default 0
             */
            seed?: number;
            /**
             * Max Rounds
             * @description Cap on rounds. A round proposes a few edits and tests them on rows.
             */
            max_rounds?: number | null;
            /**
             * Max Reflections
             * @description Cap on calls to the reflection model. By default it follows from the budget.
             */
            max_reflections?: number | null;
            /**
             * @description What the search maximises.
             * @default {
             *       "quality": 1,
             *       "cost": 0,
             *       "latency": 0,
             *       "length": 0
             *     }
             */
            objectives?: components["schemas"]["Objectives"];
            /**
             * Selection
             * @description How the parents of new prompts are chosen.
             * @default pareto
             * @enum {string}
             */
            selection?: "pareto" | "tournament" | "greedy";
            /**
             * @description Used by tournament selection.
             * @default {
             *       "population": 8,
             *       "size": 3,
             *       "elitism": 2,
             *       "crossover_rate": 0.3,
             *       "mutation_rate": 0.7
             *     }
             */
            tournament?: components["schemas"]["Tournament"];
            /**
             * @description Used by greedy selection.
             * @default {
             *       "threshold": 0.01
             *     }
             */
            greedy?: components["schemas"]["Greedy"];
            /**
             * Evolve
             * @description Which templates may change; auto takes those that hold instructions.
             * @default auto
             * @enum {string}
             */
            evolve?: "auto" | "system" | "user" | "both";
            /**
             * Brief
             * @description Guidance for the reflection model.
             * @default
             */
            brief?: string;
            /**
             * Locked
             * @description Passages of the prompt that must stay word for word.
             */
            locked?: string[];
            /**
             * Task
             * @description A description of the task, to draft first prompts from.
             * @default
             */
            task?: string;
            /**
             * Worked Examples
             * @description Whether search rows may be added to the prompt as examples.
             * @default true
             */
            worked_examples?: boolean;
            /**
             * Nearest Examples
             * @description Worked examples that the prompt may choose for each input. With 0, every input gets the same ones.
             * @default 5
             */
            nearest_examples?: number;
            /**
             * Max Length
             * @description Cap on a prompt's characters, worked examples included. By default, instructions may grow to twice their length plus 6,000.
             */
            max_length?: number | null;
            /** @description Stop when the score stops rising. */
            plateau?: components["schemas"]["Plateau"] | null;
            /** @description Writes the new prompts. By default, the prompt's own model. */
            reflection_model?: components["schemas"]["ModelSpec"] | null;
            /**
             * Max Calls
             * @description Calls to the prompt's model, final test included.
             * @default 1000
             */
            max_calls?: number;
            /**
             * Max Tokens
             * @description Tokens of all models, judges and reflection included.
             */
            max_tokens?: number | null;
            /**
             * Max Cost
             * @description Dollars for all models, judges and reflection included.
             */
            max_cost?: number | null;
            /**
             * Test Rows
             * @description Most test rows to use. By default, a sixth of max_calls.
             */
            test_rows?: number | null;
            /**
             * Use Rows
             * @description Search on the rows that are marked as generated, the others, or both.
             * @default all
             * @enum {string}
             */
            use_rows?: "all" | "stored" | "generated";
            /**
             * Add Cases
             * @description Cases that the reflection model writes along the way, aimed at the weakest points. They are never test rows.
             * @default 0
             */
            add_cases?: number;
        };
        /** OutputDetail */
        OutputDetail: {
            /**
             * Status
             * @enum {string}
             */
            status: "not_run" | "running" | "failed" | "cut_off" | "done";
            /** Output Id */
            output_id: number | null;
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Shortened
             * @default false
             */
            shortened: boolean;
            /** Error */
            error: string | null;
            /** Score */
            score: number | null;
            /** Passed */
            passed: boolean | null;
            /**
             * Scores
             * @default []
             */
            scores: components["schemas"]["ScoreView"][];
            /**
             * Labels
             * @default []
             */
            labels: components["schemas"]["Label"][];
            /**
             * Repeat
             * @default 0
             */
            repeat: number;
            /**
             * Reasoning
             * @default
             */
            reasoning: string;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens: number;
            /** Cost */
            cost: number | null;
            /** Latency */
            latency: number | null;
            /**
             * Trace
             * @description What an agent looked up and called.
             */
            trace: string | null;
            /**
             * Chat
             * @description A conversation; `text` is its transcript.
             */
            chat: components["schemas"]["Message"][] | null;
        };
        /** Overview */
        Overview: {
            /** Services */
            services: string[];
            /** Versions */
            versions: components["schemas"]["ReleasedVersion"][];
            /** Kept Days */
            kept_days: number;
            /** Kept Megabytes */
            kept_megabytes: number;
        };
        /** PairVote */
        PairVote: {
            /** Author */
            author: string;
            /**
             * Choice
             * @enum {string}
             */
            choice: "a" | "b" | "equal";
        };
        /** Pairwise */
        Pairwise: {
            /**
             * Judge
             * @description The criteria, a template.
             * @default The output is correct and does what the input asks.
             */
            judge?: string;
            /**
             * Reasons
             * @description False asks for the choice alone, which is cheaper.
             * @default true
             */
            reasons?: boolean;
            model: components["schemas"]["ModelSpec"];
        };
        /** PairwiseSummary */
        PairwiseSummary: {
            /**
             * Pairs
             * @description Judged in both orders. Identical outputs are not judged.
             */
            pairs: number;
            /** Swap Consistency */
            swap_consistency: number | null;
            /**
             * First Place Share
             * @description Of the answers that chose an output.
             */
            first_place_share: number | null;
        };
        /** PastRun */
        PastRun: {
            /** Title */
            title: string;
            /**
             * Page
             * @description Its address in the page.
             */
            page: string;
            /**
             * Findings
             * @description Oldest first. More budget gives a run another.
             */
            findings: components["schemas"]["RunFinding"][];
            /**
             * Kind
             * @enum {string}
             */
            kind: "evaluation" | "comparison" | "optimization" | "tuning" | "downsize";
            /**
             * Id
             * @description Among those of its kind. An evaluation has its job's.
             */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Dataset */
            dataset: string;
            job: components["schemas"]["JobView"];
        };
        /** PastRuns */
        PastRuns: {
            /** Total */
            total: number;
            /**
             * Items
             * @description Newest first.
             */
            items: components["schemas"]["PastRun"][];
        };
        /** People */
        People: {
            /** Labellers */
            labellers: components["schemas"]["Labeller"][];
            /**
             * Pairs
             * @description Those who have judged the same outputs.
             */
            pairs: components["schemas"]["PeopleAgreement"][];
        };
        /** PeopleAgreement */
        PeopleAgreement: {
            /** Authors */
            authors: (string)[];
            /** Rows */
            rows: number;
            /** Agreed */
            agreed: number;
            /** Kappa */
            kappa: number | null;
            /** Kappa Interval */
            kappa_interval: (number)[] | null;
        };
        /** PeoplesRate */
        PeoplesRate: {
            /** Version Id */
            version_id: number;
            /** Version */
            version: string;
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Judge Rate */
            judge_rate: number | null;
            /**
             * Labels
             * @description Drawn at random, and not used to tune this judge.
             */
            labels: number;
            corrected: components["schemas"]["Corrected"] | null;
            /**
             * Caveat
             * @description Why there is no estimate, or why to doubt it.
             */
            caveat: string | null;
            /**
             * Warning
             * @description The judge's rate rose, and people's lags behind.
             */
            warning: string | null;
        };
        /** PeoplesVerdict */
        PeoplesVerdict: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "worse" | "not_established";
            /** Sentence */
            sentence: string;
            /** Warning */
            warning: string | null;
        };
        /**
         * Plateau
         * @description Stop early when the best score has stopped rising.
         */
        Plateau: {
            /**
             * Threshold
             * @description The smallest gain that counts.
             * @default 0.01
             */
            threshold?: number;
            /**
             * Patience
             * @description Rounds to wait for such a gain.
             * @default 5
             */
            patience?: number;
        };
        /** PluginInfo */
        PluginInfo: {
            /** Name */
            name: string;
            /**
             * Origin
             * @enum {string}
             */
            origin: "built-in" | "file" | "entry point";
            /** Fingerprint */
            fingerprint: string;
            /**
             * Description
             * @default
             */
            description: string;
            /**
             * Config Schema
             * @default {}
             */
            config_schema: {
                [key: string]: unknown;
            };
            /**
             * @default {
             *       "low": 0,
             *       "high": 1,
             *       "higher_is_better": true
             *     }
             */
            scale: components["schemas"]["Scale"];
            /**
             * Threshold
             * @default 0.5
             */
            threshold: number;
            /**
             * Needs Expected
             * @default false
             */
            needs_expected: boolean;
            /** Error */
            error: string | null;
        };
        /** Plugins */
        Plugins: {
            /** Folder */
            folder: string;
            /** Plugins */
            plugins: components["schemas"]["PluginInfo"][];
        };
        /** Problem */
        Problem: {
            /** Detail */
            detail: string;
            /**
             * Fields
             * @description Where values are malformed.
             * @default []
             */
            fields: components["schemas"]["FieldProblem"][];
        };
        /**
         * Progress
         * @description The leader after a round.
         */
        Progress: {
            /** Round */
            round: number;
            /** Calls */
            calls: number;
            /** Best Id */
            best_id: number;
            /** Score */
            score: number;
        };
        /** PromotedPrompt */
        PromotedPrompt: {
            /**
             * System
             * @description With `user`, given when they are all the messages.
             */
            system: string | null;
            /** User */
            user: string | null;
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format: {
                [key: string]: unknown;
            } | null;
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Dataset Id */
            dataset_id: number;
            /** Messages */
            messages: components["schemas"]["Turn"][];
            /** Variables */
            variables: string[];
            /**
             * Conversation
             * @description The variable that lists a chat's turns.
             */
            conversation: string | null;
            /** @description Null for a program. */
            model: components["schemas"]["ModelSpec"] | null;
            /**
             * Program
             * @description The callable that `texts` are for.
             */
            program: string | null;
            /**
             * Texts
             * @description A program's texts, or a prompt's, by name.
             * @default {}
             */
            texts: {
                [key: string]: string;
            };
            /**
             * Promoted At
             * Format: date-time
             */
            promoted_at: string;
        };
        /** PromotionRequest */
        PromotionRequest: {
            /** Name */
            name: string;
            /**
             * Replace
             * @description Take the name over from another dataset's prompt.
             * @default false
             */
            replace?: boolean;
        };
        /** PromptProblem */
        PromptProblem: {
            /**
             * Field
             * @enum {string}
             */
            field: "messages" | "tools" | "tool_choice" | "response_format";
            /**
             * Index
             * @description Of the message or the tool, from 0.
             */
            index: number | null;
            /** Message */
            message: string;
        };
        /** PromptView */
        PromptView: {
            /**
             * System
             * @description With `user`, given when they are all the messages.
             */
            system: string | null;
            /** User */
            user: string | null;
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format: {
                [key: string]: unknown;
            } | null;
            /** Messages */
            messages: components["schemas"]["Turn"][];
        };
        /**
         * Proposal
         * @description Nothing is stored: accept it by saving a version with this prompt.
         */
        Proposal: {
            /**
             * System
             * @description With `user`, given when they are all the messages.
             */
            system: string | null;
            /** User */
            user: string | null;
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format: {
                [key: string]: unknown;
            } | null;
            /** Messages */
            messages: components["schemas"]["Turn"][];
            /**
             * Diff
             * @description A unified diff from the prompt that was sent.
             */
            diff: string;
            /**
             * Rows Read
             * @description Positions, all of search rows.
             */
            rows_read: number[];
            /** Notes Read */
            notes_read: number;
        };
        /** ProvidersView */
        ProvidersView: {
            /** Vendors */
            vendors: components["schemas"]["VendorView"][];
            /** Endpoints */
            endpoints: components["schemas"]["EndpointView"][];
            embedded: components["schemas"]["EmbeddedView"];
        };
        /** Queue */
        Queue: {
            /**
             * Items
             * @description Empty when nothing is left to label.
             */
            items: components["schemas"]["QueueItem"][];
            /**
             * Labelled
             * @description Thumbs that this person has given in the dataset.
             */
            labelled: number;
            /**
             * Recent Reasons
             * @description This person's own, newest first.
             */
            recent_reasons: string[];
            /**
             * Reason Keys
             * @description This person's reasons on the keys 1 to 9.
             */
            reason_keys: (string | null)[];
        };
        /**
         * QueueItem
         * @description It names no version, score or other person's vote.
         */
        QueueItem: {
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
            /** Output Id */
            output_id: number;
            /** Output */
            output: string;
            /**
             * Trace
             * @description What an agent looked up and called.
             */
            trace: string | null;
            /**
             * Note
             * @description What this person has already written about it.
             */
            note: string;
        };
        /**
         * Rejection
         * @description A proposal that was dropped before any task call.
         */
        Rejection: {
            /** Round */
            round: number;
            /** Parents */
            parents: number[];
            /**
             * Edit
             * @enum {string}
             */
            edit: "start" | "study" | "draft" | "targeted" | "rewrite" | "shorten" | "tidy" | "examples" | "merge" | "combine";
            /** Reason */
            reason: string;
            /**
             * Reply
             * @default
             */
            reply?: string;
        };
        /** ReleaseVerdict */
        ReleaseVerdict: {
            /**
             * Verdict
             * @enum {string}
             */
            verdict: "better" | "no_worse" | "worse" | "not_established";
            /** Sentence */
            sentence: string;
            /** Optimization Id */
            optimization_id: number | null;
            /** Comparison Id */
            comparison_id: number | null;
        };
        /** ReleaseView */
        ReleaseView: {
            /** Id */
            id: number;
            /**
             * Action
             * @enum {string}
             */
            action: "promote" | "rollback" | "withdraw";
            /** Author */
            author: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Version Id
             * @description Null once its dataset is deleted.
             */
            version_id: number | null;
            /** Version */
            version: number | null;
            /** Dataset Id */
            dataset_id: number | null;
            verdict: components["schemas"]["ReleaseVerdict"] | null;
            /** Is Rollback Target */
            is_rollback_target: boolean;
        };
        /** ReleasedVersion */
        ReleasedVersion: {
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Dataset Id */
            dataset_id: number;
            /** Names */
            names: string[];
            /** Is Live */
            is_live: boolean;
            /** Calls */
            calls: number;
            /**
             * Rated
             * @description Traces with a thumb.
             */
            rated: number;
            /** Down */
            down: number;
            /** Down Share */
            down_share: number | null;
            /**
             * Interval
             * @description Wilson's, at 95%.
             */
            interval: (number)[];
        };
        /** Rename */
        Rename: {
            /** Name */
            name: string;
        };
        /** RenderRequest */
        RenderRequest: {
            /** System */
            system?: string | null;
            /** User */
            user?: string | null;
            /**
             * Messages
             * @description In place of `system` and `user`.
             */
            messages?: components["schemas"]["Turn"][] | null;
            /** Tools */
            tools?: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice?: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format?: {
                [key: string]: unknown;
            } | null;
            /** Position */
            position: number;
        };
        /**
         * Reveal
         * @description What was hidden until the vote.
         */
        Reveal: {
            /** Position */
            position: number;
            /** Version */
            version: string;
            /** Scores */
            scores: components["schemas"]["RevealedScore"][];
            /** Others */
            others: components["schemas"]["Label"][];
        };
        /** RevealedScore */
        RevealedScore: {
            /** Name */
            name: string;
            /** Score */
            score: number;
            /** Passed */
            passed: boolean;
            /** Feedback */
            feedback: string;
        };
        /** ReviewedCases */
        ReviewedCases: {
            /** Cases */
            cases: components["schemas"]["GeneratedCase"][];
            /**
             * Dataset Id
             * @description By default, a new dataset is made.
             */
            dataset_id?: number | null;
            /**
             * Name
             * @description Of the new dataset.
             * @default Generated cases
             */
            name?: string;
        };
        /** Revised */
        Revised: {
            /**
             * Added
             * @default 0
             */
            added: number;
            /**
             * Changed
             * @default 0
             */
            changed: number;
            /**
             * Deleted
             * @default 0
             */
            deleted: number;
            /**
             * Restored
             * @default 0
             */
            restored: number;
            dataset: components["schemas"]["DatasetView"];
            /**
             * Revision
             * @description The one that was made. Null if nothing changed.
             */
            revision: number | null;
            /**
             * Positions
             * @description Of the added rows.
             */
            positions: number[];
        };
        /** RevisionDetail */
        RevisionDetail: {
            /**
             * Added
             * @default 0
             */
            added: number;
            /**
             * Changed
             * @default 0
             */
            changed: number;
            /**
             * Deleted
             * @default 0
             */
            deleted: number;
            /**
             * Restored
             * @default 0
             */
            restored: number;
            /** Number */
            number: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Author */
            author: string;
            /** Note */
            note: string;
            /** Summary */
            summary: string;
            /**
             * Rows
             * @description The first of each kind.
             */
            rows: components["schemas"]["RowChange"][];
        };
        /** RevisionView */
        RevisionView: {
            /**
             * Added
             * @default 0
             */
            added: number;
            /**
             * Changed
             * @default 0
             */
            changed: number;
            /**
             * Deleted
             * @default 0
             */
            deleted: number;
            /**
             * Restored
             * @default 0
             */
            restored: number;
            /** Number */
            number: number;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Author */
            author: string;
            /** Note */
            note: string;
            /** Summary */
            summary: string;
        };
        /**
         * Roles
         * @description Column names by role. `output` holds existing outputs, `label` people's verdicts on them.
         */
        Roles: {
            /**
             * Inputs
             * @default []
             */
            inputs?: string[];
            /** Expected */
            expected?: string | null;
            /** Category */
            category?: string | null;
            /** Split */
            split?: string | null;
            /** Output */
            output?: string | null;
            /** Label */
            label?: string | null;
            /** Conversation */
            conversation?: string | null;
        };
        /** RollbackRequest */
        RollbackRequest: {
            /**
             * From Version Id
             * @description Refuse unless this version is live.
             */
            from_version_id?: number | null;
        };
        /** RowChange */
        RowChange: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "added" | "changed" | "deleted" | "restored";
            /**
             * Position
             * @description Null for a row that is yet to be added.
             */
            position: number | null;
            /** Input */
            input: string;
            /**
             * Cells
             * @description Those that differ, shortened.
             */
            cells: components["schemas"]["CellChange"][];
        };
        /** RowDetail */
        RowDetail: {
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Category */
            category: string | null;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /** Is Deleted */
            is_deleted: boolean;
            /**
             * Edited
             * @description Columns whose cell is not the one that it came with.
             */
            edited: string[];
            /** Versions */
            versions: components["schemas"]["VersionDetail"][];
            /**
             * Other Labels
             * @description On texts that are not shown here.
             */
            other_labels: components["schemas"]["LabelWithText"][];
        };
        /** RowEdit */
        RowEdit: {
            /** Position */
            position: number;
            /**
             * Cells
             * @default {}
             */
            cells?: {
                [key: string]: string;
            };
            /** Deleted */
            deleted?: boolean | null;
        };
        /** RowPage */
        RowPage: {
            /** Total */
            total: number;
            /** Rows */
            rows: components["schemas"]["ComparedRowView"][];
        };
        /** RowPageView */
        RowPageView: {
            /** Total */
            total: number;
            /** Rows */
            rows: components["schemas"]["RowView"][];
        };
        /** RowRead */
        RowRead: {
            /** Position */
            position: number;
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
        };
        /** RowView */
        RowView: {
            /** Position */
            position: number;
            /**
             * Revision
             * @description Of the dataset.
             */
            revision: number;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /** Is Test */
            is_test: boolean;
            /** Is Deleted */
            is_deleted: boolean;
        };
        /** RowsAdded */
        RowsAdded: {
            /** Dataset Id */
            dataset_id: number;
            /** Added */
            added: number;
            /**
             * Duplicates
             * @description Calls whose inputs a row had already.
             */
            duplicates: number;
            /** Labels */
            labels: number;
            /**
             * Notices
             * @description On calls that were left out, or are uncertain.
             */
            notices: string[];
        };
        /** RowsRequest */
        RowsRequest: {
            /** Call Ids */
            call_ids?: number[] | null;
            /** @description In place of `call_ids`: all that match. */
            filter?: components["schemas"]["CallFilter"] | null;
            /** Dataset Id */
            dataset_id?: number | null;
            /**
             * Name
             * @description In place of `dataset_id`: of a new dataset.
             */
            name?: string | null;
        };
        /** Rubric */
        Rubric: {
            /** Name */
            name?: string | null;
            /**
             * Description
             * @description For people. The judge does not see it.
             * @default
             */
            description?: string;
            /** Dimensions */
            dimensions: components["schemas"]["Dimension"][];
        };
        /** RubricDefinition */
        RubricDefinition: {
            /** @description Null if every row brings its own. */
            rubric: components["schemas"]["Rubric"] | null;
            /**
             * Column
             * @description A row's own rubric, used in its place.
             * @default rubric
             */
            column?: string | null;
            model: components["schemas"]["ModelSpec"];
        };
        /** RubricText */
        RubricText: {
            /**
             * Text
             * @description YAML or JSON.
             */
            text: string;
        };
        /** Ruling */
        Ruling: {
            /**
             * Seen
             * @description The expected answer that you saw. Any other is refused.
             */
            seen: string;
            /**
             * Answer
             * @description The right one. Null keeps what it is.
             */
            answer?: string | null;
            /**
             * Final
             * @description False lets the row be a suspect again.
             * @default true
             */
            final?: boolean;
        };
        /**
         * RunFinding
         * @description One result of a run.
         */
        RunFinding: {
            /**
             * Verdict
             * @description Null where nothing was compared.
             */
            verdict: string | null;
            /**
             * People
             * @description The verdict of their blind comparison.
             */
            people: string | null;
            /** Baseline */
            baseline: number | null;
            /**
             * Score
             * @description The version's, challenger's or winner's.
             */
            score: number | null;
            /** Sentence */
            sentence: string;
        };
        /**
         * RunRequest
         * @description Generates the outputs that are missing or failed, and adds the scores that are missing.
         */
        RunRequest: {
            /** Positions */
            positions?: number[] | null;
            /**
             * Regenerate
             * @description Ask afresh for outputs that exist, too. A failure keeps the old output.
             * @default false
             */
            regenerate?: boolean;
            /**
             * Score Only
             * @description Score the outputs that exist, and generate none.
             * @default false
             */
            score_only?: boolean;
        };
        /** RunVerdict */
        RunVerdict: {
            /**
             * Number
             * @description From 1, in the order in which the run reached them.
             */
            number: number;
            test: components["schemas"]["FinalTest"];
            /**
             * Max Calls
             * @description The run's budget at the time.
             */
            max_calls: number;
            /** @description Of their blind comparison of its winner. */
            people: components["schemas"]["PeoplesVerdict"] | null;
        };
        /**
         * Saving
         * @description Dollars, from the test rows' calls, so that a longer prompt counts.
         */
        Saving: {
            /** Present Cost */
            present_cost: number;
            /** Candidate Cost */
            candidate_cost: number;
            /** Per Call */
            per_call: number;
            /**
             * Per Month
             * @description Null without monthly_calls.
             */
            per_month: number | null;
            /**
             * Payback Calls
             * @description After which the run has paid for itself.
             */
            payback_calls: number | null;
            /** Sentence */
            sentence: string;
        };
        /** Scale */
        Scale: {
            /**
             * Low
             * @default 0
             */
            low: number;
            /**
             * High
             * @default 1
             */
            high: number;
            /**
             * Higher Is Better
             * @default true
             */
            higher_is_better: boolean;
        };
        /** ScoreView */
        ScoreView: {
            /**
             * Score
             * @description From 0 to 1.
             */
            score: number | null;
            /**
             * Value
             * @description On the evaluator's own scale.
             */
            value: number | null;
            /** Feedback */
            feedback: string;
            /** Error */
            error: string | null;
            /** Raw Reply */
            raw_reply: string | null;
            /**
             * Dimensions
             * @description Of a rubric, or a function's fields.
             * @default []
             */
            dimensions: components["schemas"]["DimensionGrade"][];
            /** Evaluator Id */
            evaluator_id: number;
            /** Name */
            name: string;
            /** Passed */
            passed: boolean | null;
            /**
             * Scale
             * @description Of a judge that gives a number.
             */
            scale: (number)[] | null;
            /**
             * Stale
             * @description An earlier version of the evaluator gave it; it is not used.
             */
            stale: boolean;
        };
        /**
         * Scorer
         * @description An evaluator's current version, as one dataset uses it.
         */
        Scorer: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /** Version Id */
            version_id: number;
            /** Version */
            version: number;
            /** Definition */
            definition: components["schemas"]["FunctionDefinition"] | components["schemas"]["JudgeDefinition"] | components["schemas"]["RubricDefinition"];
            /**
             * Problem
             * @description Why it cannot run now, such as a broken plugin file.
             */
            problem: string | null;
            /** Weight */
            weight: number;
            /** Threshold */
            threshold: number;
        };
        /**
         * SequentialOutlook
         * @description If no row ties. Ties use up rows without being trials.
         */
        SequentialOutlook: {
            /** Fewest Trials */
            fewest_trials: number;
            /**
             * Trials If Different
             * @description On average, when one side wins p1 of them.
             */
            trials_if_different: number;
            /** Trials If Equal */
            trials_if_equal: number;
            /**
             * Power
             * @description The chance of a verdict at p1, within the cap and the rows.
             */
            power: number;
        };
        /** Setup */
        Setup: {
            /** Baseline */
            baseline: number;
            /** Challenger */
            challenger: number;
            options: components["schemas"]["CompareOptions"];
            /** Scorers */
            scorers: components["schemas"]["Scorer"][];
            pairwise: components["schemas"]["Pairwise"] | null;
            /** Generate */
            generate: boolean;
            /**
             * Test Rows Only
             * @description Rows that count as seen are left out.
             */
            test_rows_only: boolean;
            /**
             * Dataset Rows
             * @description Rows added since are no part of it.
             */
            dataset_rows: number;
            /**
             * Repeats
             * @description Outputs for each row and side, averaged.
             */
            repeats: number;
            /**
             * Positions
             * @description Only these rows.
             */
            positions?: number[] | null;
            /**
             * Reference
             * @description If any, they decide, with the baseline's output as the expected answer.
             * @default []
             */
            reference?: components["schemas"]["Scorer"][];
        };
        /** Share */
        Share: {
            /** Hits */
            hits: number;
            /** Total */
            total: number;
            /** Rate */
            rate: number | null;
            /** Interval */
            interval: (number)[];
        };
        /**
         * ShorterPrompt
         * @description A candidate that is much shorter than the best, and nearly as good on the search rows.
         */
        ShorterPrompt: {
            /** Candidate Id */
            candidate_id: number;
            /** Sentence */
            sentence: string;
        };
        /** ShownMessage */
        ShownMessage: {
            /** Role */
            role: string;
            /** Content */
            content: string;
        };
        /** SideOutput */
        SideOutput: {
            /** Output Id */
            output_id: number | null;
            /** Text */
            text: string;
            /** Error */
            error: string | null;
            /** Score */
            score: number | null;
            /** Feedback */
            feedback: string;
        };
        /**
         * SideSummary
         * @description Means over the rows used.
         */
        SideSummary: {
            /** Score */
            score: number | null;
            /**
             * Cost
             * @description Dollars for an output.
             */
            cost: number | null;
            /**
             * Latency
             * @description Seconds for an output.
             */
            latency: number | null;
            /** Tokens */
            tokens: number | null;
            /** Characters */
            characters: number | null;
            /**
             * Cut Off
             * @description Rows with a cut-off or empty reply, which scores worst.
             */
            cut_off: number;
            /**
             * Failed
             * @description Rows with a refusal, crash or time-out: those do too.
             * @default 0
             */
            failed: number;
        };
        /** SignIn */
        SignIn: {
            /**
             * Secret
             * Format: password
             */
            secret: string;
        };
        /** SignInLink */
        SignInLink: {
            /**
             * Path
             * @description Opened once on this server, it signs that browser in.
             */
            path: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
        };
        /** Signed */
        Signed: {
            /**
             * Author
             * @description For the history. By default, the caller.
             */
            author?: string | null;
        };
        /**
         * Spend
         * @description What a provider may have billed. Replayed and shared calls add nothing.
         */
        Spend: {
            /**
             * Task Calls
             * @default 0
             */
            task_calls?: number;
            /**
             * Judge Calls
             * @default 0
             */
            judge_calls?: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls?: number;
            /**
             * Unanswered Calls
             * @default 0
             */
            unanswered_calls?: number;
            /**
             * Input Tokens
             * @default 0
             */
            input_tokens?: number;
            /**
             * Output Tokens
             * @default 0
             */
            output_tokens?: number;
            /**
             * Cost
             * @default 0
             */
            cost?: number | null;
        };
        /** Standing */
        Standing: {
            /** Wins */
            wins: number;
            /** Losses */
            losses: number;
            /** Ties */
            ties: number;
            /** Errors */
            errors: number;
            /** Duplicates */
            duplicates: number;
            /**
             * Unscored
             * @description Rows with no expected answer that can be used.
             * @default 0
             */
            unscored: number;
        };
        /** StartedMatrix */
        StartedMatrix: {
            /** Versions */
            versions: number[];
            /**
             * Jobs
             * @description One for each version.
             */
            jobs: components["schemas"]["JobView"][];
        };
        /** Starter */
        Starter: {
            /**
             * System
             * @description With `user`, given when they are all the messages.
             */
            system: string | null;
            /** User */
            user: string | null;
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format: {
                [key: string]: unknown;
            } | null;
            /** Messages */
            messages: components["schemas"]["Turn"][];
            /**
             * Function
             * @description A plugin that suits the expected answers, if any.
             */
            function: string | null;
        };
        /** Suspect */
        Suspect: {
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Input */
            input: string;
            /** Expected */
            expected: string;
            /** Likely */
            likely: string;
            /**
             * Doubt
             * @description From 0 to 1. It ranks the rows, and is no exact chance.
             */
            doubt: number;
            /** Reason */
            reason: string;
            /** Similar */
            similar: components["schemas"]["Witness"][];
        };
        /** Suspects */
        Suspects: {
            /** Total */
            total: number;
            /**
             * Rows
             * @description The most doubtful first.
             */
            rows: components["schemas"]["Suspect"][];
            /**
             * Kept
             * @description Suspects that are left out, as a person stands by them.
             */
            kept: number;
            /**
             * Versions
             * @description Whose outputs were weighed.
             */
            versions: string[];
            /** Labels */
            labels: string[];
        };
        /** TableCell */
        TableCell: {
            /**
             * Status
             * @enum {string}
             */
            status: "not_run" | "running" | "failed" | "cut_off" | "done";
            /** Output Id */
            output_id: number | null;
            /**
             * Text
             * @default
             */
            text: string;
            /**
             * Shortened
             * @default false
             */
            shortened: boolean;
            /** Error */
            error: string | null;
            /** Score */
            score: number | null;
            /** Passed */
            passed: boolean | null;
            /**
             * Scores
             * @default []
             */
            scores: components["schemas"]["ScoreView"][];
            /**
             * Labels
             * @default []
             */
            labels: components["schemas"]["Label"][];
            tally: components["schemas"]["Tally"] | null;
        };
        /** TablePage */
        TablePage: {
            /**
             * Total
             * @description Rows that pass the filters.
             */
            total: number;
            /**
             * Searched
             * @description The share of rows looked at: 1, unless it is `partial`.
             */
            searched: number;
            /** Rows */
            rows: components["schemas"]["TableRow"][];
        };
        /** TableRow */
        TableRow: {
            /** Position */
            position: number;
            /** Is Test */
            is_test: boolean;
            /** Category */
            category: string | null;
            /** Cells */
            cells: {
                [key: string]: string;
            };
            /** Is Deleted */
            is_deleted: boolean;
            /**
             * Edited
             * @description Columns whose cell is not the one that it came with.
             */
            edited: string[];
            /**
             * Outputs
             * @description One for each version, of its first repeat.
             */
            outputs: components["schemas"]["TableCell"][];
        };
        /**
         * Tally
         * @description All of a row's outputs from a version that gives several.
         */
        Tally: {
            /** Outputs */
            outputs: number;
            /** Scored */
            scored: number;
            /** Passed */
            passed: number;
            /**
             * Score
             * @description Their mean, which is the row's score.
             */
            score: number | null;
        };
        /** Tie */
        Tie: {
            /** Inputs */
            inputs: {
                [key: string]: string;
            };
            /** Expected */
            expected: string | null;
            /** Position */
            position: number;
            /** Output Id */
            output_id: number;
            /** Output */
            output: string;
            /** Trace */
            trace: string | null;
            /** Labels */
            labels: components["schemas"]["Label"][];
        };
        /** Ties */
        Ties: {
            /** Total */
            total: number;
            /** Ties */
            ties: components["schemas"]["Tie"][];
        };
        /** TokenView */
        TokenView: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /**
             * Role
             * @enum {string}
             */
            role: "admin" | "labeller" | "application";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * Tournament
         * @description Settings of `selection: tournament`.
         */
        Tournament: {
            /**
             * Population
             * @description Prompts that may become parents.
             * @default 8
             */
            population?: number;
            /**
             * Size
             * @description Prompts drawn for each tournament.
             * @default 3
             */
            size?: number;
            /**
             * Elitism
             * @description Best prompts that stay in the population whatever their age.
             * @default 2
             */
            elitism?: number;
            /**
             * Crossover Rate
             * @description Weight of merging two parents.
             * @default 0.3
             */
            crossover_rate?: number;
            /**
             * Mutation Rate
             * @description Weight of editing one parent.
             * @default 0.7
             */
            mutation_rate?: number;
        };
        /** Trial */
        Trial: {
            /** Messages */
            messages: components["schemas"]["Message"][];
            output: components["schemas"]["OutputDetail"];
        };
        /** TrialRequest */
        TrialRequest: {
            /** System */
            system?: string | null;
            /** User */
            user?: string | null;
            /**
             * Messages
             * @description In place of `system` and `user`.
             */
            messages?: components["schemas"]["Turn"][] | null;
            /** Tools */
            tools?: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice?: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format?: {
                [key: string]: unknown;
            } | null;
            model: components["schemas"]["ModelSpec"];
            /** Position */
            position: number;
        };
        /** TuneOptions */
        TuneOptions: {
            /** @description Writes the criteria. By default, the judge's own model. */
            reflection_model?: components["schemas"]["ModelSpec"] | null;
            /**
             * Max Calls
             * @description Calls to the judge, the held-out test included.
             * @default 600
             */
            max_calls?: number;
            /** Max Reflections */
            max_reflections?: number | null;
            /** Max Tokens */
            max_tokens?: number | null;
            /** Max Cost */
            max_cost?: number | null;
            /**
             * Test Rows
             * @description Most held-out labels to use. By default, a sixth of max_calls.
             */
            test_rows?: number | null;
            /**
             * Seed
             * @default 0
             */
            seed?: number;
            /**
             * Brief
             * @description Guidance for the reflection model.
             * @default
             */
            brief?: string;
            /**
             * Worked Examples
             * @default true
             */
            worked_examples?: boolean;
        };
        /** TuningForecast */
        TuningForecast: {
            /** Task Calls */
            task_calls: number;
            /** Judge Calls */
            judge_calls: number;
            /**
             * Reflection Calls
             * @default 0
             */
            reflection_calls: number;
            /** Tokens */
            tokens: number;
            /**
             * Cost
             * @description Dollars; null when a model has no known price.
             */
            cost: number | null;
            /** Tuning Labels */
            tuning_labels: number;
            /** Held Out Labels */
            held_out_labels: number;
            /** Caveats */
            caveats: string[];
        };
        /**
         * TuningResult
         * @description Measured on held-out labels.
         */
        TuningResult: {
            /** Criteria */
            criteria: string;
            /**
             * Changed
             * @description False when the search found nothing better.
             */
            changed: boolean;
            /** @description Null for a draft. */
            before: components["schemas"]["Agreement"] | null;
            after: components["schemas"]["Agreement"];
            /**
             * Verdict
             * @description On balanced accuracy; null for a draft.
             */
            verdict: ("better" | "worse" | "not_established") | null;
            /** Sentence */
            sentence: string;
            /** Caveats */
            caveats: string[];
        };
        /** TuningView */
        TuningView: {
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /**
             * Evaluator Id
             * @description Null until a drafted judge is saved.
             */
            evaluator_id: number | null;
            /**
             * Optimization Id
             * @description Set once the guided run has begun.
             */
            optimization_id: number | null;
            /** Name */
            name: string;
            /** Drafting */
            drafting: boolean;
            /** Optimizes */
            optimizes: boolean;
            /**
             * Starting Criteria
             * @description Null for a draft.
             */
            starting_criteria: string | null;
            /** Tuning Labels */
            tuning_labels: number;
            /** Held Out Labels */
            held_out_labels: number;
            /** History */
            history: components["schemas"]["Progress"][];
            result: components["schemas"]["TuningResult"] | null;
            /** @description Of the guided run's prompt, once it is done. */
            test: components["schemas"]["FinalTest"] | null;
            /** Adopted */
            adopted: boolean;
            job: components["schemas"]["JobView"];
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * Turn
         * @description A message, or `history` alone: the column whose messages are sent in its place.
         */
        Turn: {
            /** Role */
            role?: string;
            /** Content */
            content?: string | {
                [key: string]: unknown;
            }[] | null;
            /** Name */
            name?: string;
            /** Tool Calls */
            tool_calls?: {
                [key: string]: unknown;
            }[];
            /** Tool Call Id */
            tool_call_id?: string;
            /** Example */
            example?: boolean;
            nearest?: components["schemas"]["NearestExamples"];
            /** History */
            history?: string;
        };
        /** UncheckedPrompt */
        UncheckedPrompt: {
            /** Messages */
            messages: unknown[];
            /** Tools */
            tools?: unknown[] | null;
            /** Tool Choice */
            tool_choice?: unknown;
            /** Response Format */
            response_format?: unknown;
        };
        /** UpdatePreview */
        UpdatePreview: {
            /**
             * Added
             * @default 0
             */
            added: number;
            /**
             * Changed
             * @default 0
             */
            changed: number;
            /**
             * Deleted
             * @default 0
             */
            deleted: number;
            /**
             * Restored
             * @default 0
             */
            restored: number;
            /**
             * Revision
             * @description Send it with the file, to apply just these changes.
             */
            revision: number;
            /** Same */
            same: number;
            /**
             * Absent
             * @description Rows that the file lacks, and that stay.
             */
            absent: number;
            /**
             * Edits Kept
             * @description Rows that go on differing from the file.
             */
            edits_kept: number;
            /**
             * Shape
             * @description Changes to columns and roles, in words.
             */
            shape: string[];
            /**
             * Rows
             * @description The first of each kind.
             */
            rows: components["schemas"]["RowChange"][];
            /** Conflict Count */
            conflict_count: number;
            /** Conflicts */
            conflicts: components["schemas"]["Conflict"][];
            /** Notices */
            notices: string[];
        };
        /** Upload */
        Upload: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /** UploadWithRoles */
        UploadWithRoles: {
            /** Separator */
            separator?: string | null;
            /**
             * Header Row
             * @description A line number, from 1.
             */
            header_row?: number | null;
            /** Encoding */
            encoding?: string | null;
            /** Sheet */
            sheet?: string | null;
            /**
             * File
             * Format: binary
             */
            file: string;
            /**
             * Roles
             * @description As JSON. By default they are guessed.
             */
            roles?: string | null;
        };
        /** Use */
        Use: {
            /**
             * Weight
             * @description 0 reports the score without using it.
             * @default 1
             */
            weight?: number;
            /**
             * Threshold
             * @description Left out, a function may ask for full marks.
             * @default 0.5
             */
            threshold?: number;
        };
        /** Values */
        Values: {
            /**
             * Values
             * @description A value for each of the prompt's variables.
             */
            values: {
                [key: string]: unknown;
            };
        };
        /** VendorView */
        VendorView: {
            /** Id */
            id: string;
            /** Label */
            label: string;
            /** Key Env */
            key_env: string;
            /**
             * Key Source
             * @description Null when there is no key.
             */
            key_source: ("stored" | "environment") | null;
            /**
             * Test Model
             * @description The cheapest listed model, as a default for a test.
             */
            test_model: string | null;
        };
        /** VersionBreakdown */
        VersionBreakdown: {
            /**
             * Failures
             * @description Rows that an evaluator or people fail.
             */
            failures: number;
            /** @description Where the answers are labels. */
            confusion: components["schemas"]["Confusion"] | null;
            /**
             * Parts
             * @description Those that lose most points first.
             */
            parts: components["schemas"]["WeakPart"][];
            /**
             * Categories
             * @description Those that lose most points first.
             */
            categories: components["schemas"]["WeakCategory"][];
            /**
             * Awaits Scores
             * @description Then there is no breakdown, as there is no mean.
             */
            awaits_scores: boolean;
        };
        /** VersionDetail */
        VersionDetail: {
            /** Version Id */
            version_id: number;
            /** Messages */
            messages: components["schemas"]["Message"][];
            /**
             * Outputs
             * @description One for each repeat.
             */
            outputs: components["schemas"]["OutputDetail"][];
        };
        /** VersionDiff */
        VersionDiff: {
            /**
             * Diff
             * @description A unified diff of the templates and the model settings.
             */
            diff: string;
        };
        /** VersionSummary */
        VersionSummary: {
            /** Version Id */
            version_id: number;
            /** Name */
            name: string;
            /** Rows */
            rows: number;
            /** Scored */
            scored: number;
            /**
             * Shared
             * @description Rows that the means are of: all versions shown score them.
             */
            shared: number;
            /** Errors */
            errors: number;
            /** Not Run */
            not_run: number;
            /**
             * Unscored
             * @description Outputs that await an evaluator that is new or changed.
             */
            unscored: number;
            /**
             * Score
             * @description Null while outputs await an evaluator with weight.
             */
            score: number | null;
            /** Pass Rate */
            pass_rate: number | null;
            /** Evaluators */
            evaluators: components["schemas"]["EvaluatorSummary"][];
            /**
             * Model
             * @description Its name; null for an agent or a file's outputs.
             */
            model: string | null;
            /**
             * Cost
             * @description Mean dollars for an output.
             */
            cost: number | null;
            /**
             * Latency
             * @description Mean seconds for an output.
             */
            latency: number | null;
            /** Thumbs Up */
            thumbs_up: number;
            /** Thumbs Down */
            thumbs_down: number;
            change: components["schemas"]["Change"] | null;
        };
        /** VersionView */
        VersionView: {
            /**
             * System
             * @description With `user`, given when they are all the messages.
             */
            system: string | null;
            /** User */
            user: string | null;
            /** Tools */
            tools: {
                [key: string]: unknown;
            }[] | null;
            /** Tool Choice */
            tool_choice: string | {
                [key: string]: unknown;
            } | null;
            /** Response Format */
            response_format: {
                [key: string]: unknown;
            } | null;
            /** Messages */
            messages: components["schemas"]["Turn"][];
            /** Id */
            id: number;
            /** Dataset Id */
            dataset_id: number;
            /** Name */
            name: string;
            /**
             * Number
             * @description Null for an optimizer's hidden candidate.
             */
            number: number | null;
            /** Parent Id */
            parent_id: number | null;
            /** @description Null for an agent, and for a file's outputs. */
            model: components["schemas"]["ModelSpec"] | null;
            /** @description Then `user` is the template of its input. */
            agent: components["schemas"]["AgentView"] | null;
            /** Repeats */
            repeats: number;
            /** Output Column */
            output_column: string | null;
            /** Note */
            note: string;
            /** Promoted As */
            promoted_as: string[];
            /** Archived */
            archived: boolean;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** Vote */
        Vote: {
            /** Author */
            author: string;
            /**
             * Thumb
             * @enum {string}
             */
            thumb: "up" | "down";
            /**
             * Note
             * @description Left out, the note stays as it was.
             */
            note?: string | null;
        };
        /** WeakCategory */
        WeakCategory: {
            /** Name */
            name: string;
            /** Rows */
            rows: number;
            /** Score */
            score: number | null;
            /** Failures */
            failures: number;
        };
        /**
         * WeakPart
         * @description A field, or a dimension of a rubric.
         */
        WeakPart: {
            /** Evaluator Id */
            evaluator_id: number;
            /** Evaluator */
            evaluator: string;
            /** Is Field */
            is_field: boolean;
            /** Name */
            name: string;
            /** Score */
            score: number;
            /** Outputs */
            outputs: number;
            /**
             * Short
             * @description Rows on which it lacks full marks.
             */
            short: number;
        };
        /**
         * Witness
         * @description A row with the same or a similar input.
         */
        Witness: {
            /** Position */
            position: number;
            /** Input */
            input: string;
            /** Expected */
            expected: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    preview_import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["UploadWithRoles"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportPreview"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_datasets: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["NewDataset"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_rows: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
                revision?: number | null;
                deleted?: boolean;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowPageView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_rows: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Upload"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rename_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rename"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_categories: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Category"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_starter: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Starter"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_dataset: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Edit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_cells: {
        parameters: {
            query?: {
                revision?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_row: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
            };
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowDetail"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_row: {
        parameters: {
            query?: {
                revision?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_row: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CellEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    preview_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["ChangedFile"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UpdatePreview"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    apply_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["ChangedFile"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_revisions: {
        parameters: {
            query?: {
                before?: number | null;
                limit?: number;
                position?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevisionView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_revision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevisionDetail"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo_revision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Signed"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_revision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Signed"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Revised"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_file: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                digest: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_file_in_cell: {
        parameters: {
            query: {
                column: string;
            };
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    open_example: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_versions: {
        parameters: {
            query?: {
                archived?: boolean;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewVersion"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UncheckedPrompt"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DraftCheck"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    diff_version: {
        parameters: {
            query?: {
                against?: number | null;
            };
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionDiff"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revert_to_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    archive_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    unarchive_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    promote_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PromotionRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_promoted_prompts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_promoted_prompt: {
        parameters: {
            query?: {
                version?: number | null;
                version_id?: number | null;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    withdraw_promoted_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    fill_in_promoted_prompt: {
        parameters: {
            query?: {
                version?: number | null;
                version_id?: number | null;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Values"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FilledPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    give_feedback: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewFeedback"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FeedbackView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_production_calls: {
        parameters: {
            query?: {
                service?: string | null;
                /** @description In the messages, the output and the note. */
                search?: string | null;
                feedback?: ("up" | "down" | "noted" | "any" | "none") | null;
                version_id?: number | null;
                since?: string | null;
                until?: string | null;
                trace_id?: string | null;
                user?: string | null;
                limit?: number;
                offset?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Calls"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_traces_of_user: {
        parameters: {
            query: {
                user: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_production_overview: {
        parameters: {
            query?: {
                service?: string | null;
                /** @description In the messages, the output and the note. */
                search?: string | null;
                feedback?: ("up" | "down" | "noted" | "any" | "none") | null;
                version_id?: number | null;
                since?: string | null;
                until?: string | null;
                trace_id?: string | null;
                user?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Overview"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_rows_of_calls: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RowsRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowsAdded"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_trace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trace_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Deleted"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_release_history: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReleaseView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    roll_back_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RollbackRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_plugins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Plugins"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    read_rubric: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RubricText"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rubric"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_evaluators: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEvaluator"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEvaluator"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_dataset_evaluators: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scorer"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    attach_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Use"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scorer"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    detach_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    run_version: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["RunRequest"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_version_run: {
        parameters: {
            query?: {
                regenerate?: boolean;
            };
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Forecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    render_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RenderRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Message"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    try_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TrialRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    try_evaluator: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EvaluatorTrial"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GradeView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_summary: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_matrix: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MatrixCell"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    run_matrix: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMatrix"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedMatrix"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_matrix: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMatrix"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Forecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_table: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
                show?: "all" | "failures" | "errors" | "different" | "unlabelled" | "disagrees" | "tied" | "deleted" | "improved" | "regressed";
                /** @description The version that `show` and `sort` are about. By default, any of them. */
                focus?: number | null;
                category?: string | null;
                /** @description A line of the confusion matrix. */
                expected?: string | null;
                /** @description A label's column in it. */
                answered?: string | null;
                /** @description One of its other columns. */
                miss?: ("wrong_form" | "off_list" | "no_answer") | null;
                /** @description A field or dimension that lacks full marks. */
                part?: string | null;
                /** @description That marks `part`. By default, any. */
                evaluator?: number | null;
                /** @description Of failure. */
                kind?: number | null;
                /** @description Found in a cell or an output, whatever the letter case. */
                text?: string;
                sort?: "position" | "score" | "change";
                descending?: boolean;
                offset?: number;
                limit?: number;
                /** @description Longer texts are shortened. */
                characters?: number;
                /** @description Answer a long search for `text` at once, with the matches so far. The same request again goes on from there, until `searched` is 1. */
                partial?: boolean;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TablePage"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_table: {
        parameters: {
            query?: {
                versions?: number[];
                /** @description By default, the first of the versions. */
                baseline?: number | null;
                side?: "all" | "search" | "test";
                show?: "all" | "failures" | "errors" | "different" | "unlabelled" | "disagrees" | "tied" | "deleted" | "improved" | "regressed";
                /** @description The version that `show` and `sort` are about. By default, any of them. */
                focus?: number | null;
                category?: string | null;
                /** @description A line of the confusion matrix. */
                expected?: string | null;
                /** @description A label's column in it. */
                answered?: string | null;
                /** @description One of its other columns. */
                miss?: ("wrong_form" | "off_list" | "no_answer") | null;
                /** @description A field or dimension that lacks full marks. */
                part?: string | null;
                /** @description That marks `part`. By default, any. */
                evaluator?: number | null;
                /** @description Of failure. */
                kind?: number | null;
                /** @description Found in a cell or an output, whatever the letter case. */
                text?: string;
                sort?: "position" | "score" | "change";
                descending?: boolean;
            };
            header?: never;
            path: {
                dataset_id: number;
                file_format: "csv" | "jsonl";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_every_label: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                file_format: "csv" | "jsonl";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_label: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                output_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LabelChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Label"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_queue: {
        parameters: {
            query: {
                author: string;
                /** @description Whose outputs. By default, as the owner chose. */
                versions?: number[];
                count?: number;
                /** @description Output ids that the page holds or is still saving, to be left out. */
                held?: number[];
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Queue"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    vote: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                output_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Vote"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reveal"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo_vote: {
        parameters: {
            query: {
                author: string;
            };
            header?: never;
            path: {
                output_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    skip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                output_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Author"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    free_reason_key: {
        parameters: {
            query: {
                author: string;
            };
            header?: never;
            path: {
                dataset_id: number;
                key: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_labelling_setup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LabellingView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_labelling_setup: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["LabellingChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LabellingView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_confirmations: {
        parameters: {
            query?: {
                dataset_id?: number | null;
                optimization_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfirmationView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_confirmation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                confirmation_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfirmationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_pairs: {
        parameters: {
            query?: {
                /** @description Others are then given other pairs. */
                author?: string | null;
                count?: number;
                /** @description Pairs that the page holds, to be left out. */
                held?: number[];
            };
            header?: never;
            path: {
                confirmation_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BlindPair"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    prefer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                confirmation_id: number;
                number: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PairVote"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfirmationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo_preference: {
        parameters: {
            query: {
                author: string;
            };
            header?: never;
            path: {
                confirmation_id: number;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfirmationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_labellers: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["People"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_ties: {
        parameters: {
            query?: {
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Ties"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_confirmation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConfirmationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_agreement: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EvaluatorAgreement"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_evaluators: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CheckRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_agreement_cases: {
        parameters: {
            query?: {
                /** @description Of the 2x2. */
                cells?: ("both_pass" | "false_alarms" | "missed" | "caught")[];
                offset?: number;
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: number;
                evaluator_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Cases"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_peoples_rates: {
        parameters: {
            query: {
                versions: number[];
                /** @description By default, the first version. */
                baseline?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PeoplesRate"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_tuning: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTuning"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TuningForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tunings: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TuningView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_tuning: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTuning"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TuningView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_tuning: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tuning_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TuningView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    adopt_tuning: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                tuning_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewComparison"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewComparison"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    judge_again: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Judging"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_comparisons: {
        parameters: {
            query?: {
                dataset_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_comparison: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ComparisonView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_compared_rows: {
        parameters: {
            query?: {
                outcome?: ("win" | "loss" | "tie" | "error" | "duplicate" | "unscored") | null;
                category?: string | null;
                sort?: "order" | "improved" | "regressed";
                offset?: number;
                limit?: number;
                /** @description Longer texts are shortened. */
                characters?: number;
            };
            header?: never;
            path: {
                comparison_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RowPage"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_comparison_report: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                comparison_id: number;
                name: "report.html" | "report.md" | "report.json" | "trials.csv";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_optimization: {
        parameters: {
            query?: {
                /** @description Of a trial call. */
                latency?: number | null;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOptimization"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewOptimization"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    extend_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Caps"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_optimizations: {
        parameters: {
            query?: {
                dataset_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_optimization: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OptimizationView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_candidate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
                candidate_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CandidateDetail"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    promote_candidate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
                candidate_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PromotionRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PromotedPrompt"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_grid: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Grid"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_optimization_report: {
        parameters: {
            query?: {
                /** @description By default, the latest. */
                verdict?: number | null;
            };
            header?: never;
            path: {
                optimization_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_runs: {
        parameters: {
            query?: {
                dataset_id?: number | null;
                kind?: ("evaluation" | "comparison" | "optimization" | "tuning" | "downsize") | null;
                offset?: number;
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PastRuns"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                kind: "evaluation" | "comparison" | "optimization" | "tuning" | "downsize";
                run_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_breakdown: {
        parameters: {
            query?: {
                side?: "all" | "search" | "test";
            };
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionBreakdown"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_kinds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Kinds"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    find_kinds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KindsRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_kinds: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                version_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KindsRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["KindsForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_kind: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                kind_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["KindEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Kinds"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_judge_of_kind: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                kind_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["JudgeOfKind"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Scorer"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_suspects: {
        parameters: {
            query?: {
                limit?: number;
            };
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Suspects"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rule_on_suspect: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
                position: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Ruling"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    forecast_downsizing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewDownsizing"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownsizingForecast"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_downsizing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewDownsizing"];
            };
        };
        responses: {
            /** @description Successful Response */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownsizingView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_downsizings: {
        parameters: {
            query?: {
                dataset_id?: number | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownsizingSummary"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_downsizing: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                downsizing_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DownsizingView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    generate_cases: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CasesRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GeneratedCases"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_cases: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ReviewedCases"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DatasetView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    propose_edit: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EditRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    draft_prompt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                dataset_id: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DraftRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    stop_job: {
        parameters: {
            query?: {
                force?: boolean;
            };
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resume_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["JobView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_providers: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ProvidersView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_provider_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewKey"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VendorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_provider_key: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                provider_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VendorView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    save_endpoint: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewEndpoint"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointView"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_endpoint: {
        parameters: {
            query: {
                base_url: string;
                confirm?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_endpoint_models: {
        parameters: {
            query: {
                base_url: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": string[];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_model_choices: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ModelChoice"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_connection: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ModelSpec"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ConnectionResult"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    use_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    preview_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    choose_name: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewName"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenView"][];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedToken"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_sign_in_link: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SignInLink"];
                };
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description Unprocessable Entity */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
            /** @description Client Error */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
