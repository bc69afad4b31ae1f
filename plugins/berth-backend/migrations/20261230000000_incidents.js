/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('berth_incidents', table => {
    table.string('id', 64).primary().comment('A hash of what is degraded');
    table.text('cluster').notNullable();
    table.text('content').notNullable().comment('JSON');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('berth_incidents');
};
