// Generated from the entry and result schemas by "deno task generate". Do not edit.
// deno-lint-ignore-file
// @ts-nocheck: generated
import { FORMATS } from "../../document/json/formats.ts";
"use strict";
export const acceptsEntry = validate0;
const schema0 = {"$schema":"https://json-schema.org/draft/2020-12/schema","$ref":"#/$defs/terms","required":["identifier","displayName","type"],"oneOf":[{"required":["url"]},{"required":["data"]}],"$defs":{"terms":{"type":"object","properties":{"@context":{"type":["string","object","array"],"format":"uri"},"@id":{"type":"string"},"identifier":{"type":"string","minLength":1,"anyOf":[{"$ref":"#/$defs/identifier-2026-08"},{"$ref":"#/$defs/identifier-2026-11"}]},"displayName":{"type":"string","minLength":1},"type":{"type":"string","minLength":1},"url":{"type":"string","format":"uri"},"data":{"type":"object"},"description":{"type":"string"},"version":{"type":"string"},"updatedAt":{"type":"string","anyOf":[{"format":"date-time"},{"format":"date"},{"$ref":"#/$defs/loose-timestamp"}]},"representativeQueries":{"type":"array","items":{"type":"string"}},"capabilities":{"type":"array","items":{"type":"string"}},"tags":{"type":"array","items":{"type":"string"}},"metadata":{"type":"object","additionalProperties":{"type":["string","number","boolean","null"]}},"trustManifest":{"$ref":"#/$defs/trust-manifest"}}},"identifier-2026-08":{"pattern":"^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$"},"identifier-2026-11":{"pattern":"^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$"},"loose-timestamp":{"pattern":"^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$","not":{"pattern":"^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$"}},"trust-manifest":{"type":"object","required":["identity"],"properties":{"identity":{"type":"string","minLength":1},"identityType":{"type":"string"},"signature":{"type":"string"},"trustSchema":{"type":"object","properties":{"identifier":{"type":"string"},"version":{"type":"string"},"governanceUri":{"type":"string"},"verificationMethods":{"type":"array","items":{"type":"string"}}}},"attestations":{"type":"array","items":{"type":"object","required":["type","uri"],"properties":{"type":{"type":"string","minLength":1},"uri":{"type":"string","minLength":1},"mediaType":{"type":"string"},"digest":{"type":"string"}}}},"provenance":{"type":"array","items":{"type":"object","required":["relation","sourceId"],"properties":{"relation":{"type":"string","minLength":1},"sourceId":{"type":"string","minLength":1},"sourceDigest":{"type":"string"}}}}}}}};
const schema1 = {"type":"object","properties":{"@context":{"type":["string","object","array"],"format":"uri"},"@id":{"type":"string"},"identifier":{"type":"string","minLength":1,"anyOf":[{"$ref":"#/$defs/identifier-2026-08"},{"$ref":"#/$defs/identifier-2026-11"}]},"displayName":{"type":"string","minLength":1},"type":{"type":"string","minLength":1},"url":{"type":"string","format":"uri"},"data":{"type":"object"},"description":{"type":"string"},"version":{"type":"string"},"updatedAt":{"type":"string","anyOf":[{"format":"date-time"},{"format":"date"},{"$ref":"#/$defs/loose-timestamp"}]},"representativeQueries":{"type":"array","items":{"type":"string"}},"capabilities":{"type":"array","items":{"type":"string"}},"tags":{"type":"array","items":{"type":"string"}},"metadata":{"type":"object","additionalProperties":{"type":["string","number","boolean","null"]}},"trustManifest":{"$ref":"#/$defs/trust-manifest"}}};
const formats0 = FORMATS.uri;
const formats4 = FORMATS["date-time"];
const formats6 = FORMATS.date;
const schema2 = {"pattern":"^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$"};
const pattern0 = new RegExp("^urn:air:[A-Za-z0-9.-]+(?::[A-Za-z0-9._-]+)+$", "");

function validate2(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern0.test(data)){
validate2.errors = [{}];
return false;
}
}
validate2.errors = vErrors;
return errors === 0;
}

const schema3 = {"pattern":"^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$"};
const pattern1 = new RegExp("^urn:air:[A-Za-z0-9.-]+(?::(?:[A-Za-z0-9._~!$&'()*+,;=@/-]|%[0-9A-Fa-f]{2})+){1,2}$", "");

function validate4(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(typeof data === "string"){
if(!pattern1.test(data)){
validate4.errors = [{}];
return false;
}
}
validate4.errors = vErrors;
return errors === 0;
}

const schema4 = {"pattern":"^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$","not":{"pattern":"^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$"}};
const pattern2 = new RegExp("^\\d{4}-\\d\\d-\\d\\d(?:[Tt ]\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:[Zz]|[+-]\\d\\d:\\d\\d))?$", "");
const pattern3 = new RegExp("^(\\d{4})-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\\d|3[01])(?:[Tt ]([01]\\d|2[0-3])(?::?([0-5]\\d)(?::?([0-5]\\d)(?:[.,]\\d+)?)?)?([Zz]|[+-](?:[01]\\d|2[0-3])(?::?[0-5]\\d)?)?)?$", "");

function validate6(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
const _errs0 = errors;
const _errs1 = errors;
if(typeof data === "string"){
if(!pattern2.test(data)){
const err0 = {};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
var valid0 = _errs1 === errors;
if(valid0){
validate6.errors = [{}];
return false;
}
else {
errors = _errs0;
if(vErrors !== null){
if(_errs0){
vErrors.length = _errs0;
}
else {
vErrors = null;
}
}
}
if(errors === 0){
if(typeof data === "string"){
if(!pattern3.test(data)){
validate6.errors = [{}];
return false;
}
}
}
validate6.errors = vErrors;
return errors === 0;
}

const schema5 = {"type":"object","required":["identity"],"properties":{"identity":{"type":"string","minLength":1},"identityType":{"type":"string"},"signature":{"type":"string"},"trustSchema":{"type":"object","properties":{"identifier":{"type":"string"},"version":{"type":"string"},"governanceUri":{"type":"string"},"verificationMethods":{"type":"array","items":{"type":"string"}}}},"attestations":{"type":"array","items":{"type":"object","required":["type","uri"],"properties":{"type":{"type":"string","minLength":1},"uri":{"type":"string","minLength":1},"mediaType":{"type":"string"},"digest":{"type":"string"}}}},"provenance":{"type":"array","items":{"type":"object","required":["relation","sourceId"],"properties":{"relation":{"type":"string","minLength":1},"sourceId":{"type":"string","minLength":1},"sourceDigest":{"type":"string"}}}}}};

function validate8(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((data.identity === undefined) && (missing0 = "identity")){
validate8.errors = [{}];
return false;
}
else {
if(data.identity !== undefined){
let data0 = data.identity;
const _errs1 = errors;
if(errors === _errs1){
if(typeof data0 === "string"){
if(data0.length < 1){
validate8.errors = [{}];
return false;
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.identityType !== undefined){
const _errs3 = errors;
if(typeof data.identityType !== "string"){
validate8.errors = [{}];
return false;
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.signature !== undefined){
const _errs5 = errors;
if(typeof data.signature !== "string"){
validate8.errors = [{}];
return false;
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.trustSchema !== undefined){
let data3 = data.trustSchema;
const _errs7 = errors;
if(errors === _errs7){
if(data3 && typeof data3 == "object" && !Array.isArray(data3)){
if(data3.identifier !== undefined){
const _errs9 = errors;
if(typeof data3.identifier !== "string"){
validate8.errors = [{}];
return false;
}
var valid1 = _errs9 === errors;
}
else {
var valid1 = true;
}
if(valid1){
if(data3.version !== undefined){
const _errs11 = errors;
if(typeof data3.version !== "string"){
validate8.errors = [{}];
return false;
}
var valid1 = _errs11 === errors;
}
else {
var valid1 = true;
}
if(valid1){
if(data3.governanceUri !== undefined){
const _errs13 = errors;
if(typeof data3.governanceUri !== "string"){
validate8.errors = [{}];
return false;
}
var valid1 = _errs13 === errors;
}
else {
var valid1 = true;
}
if(valid1){
if(data3.verificationMethods !== undefined){
let data7 = data3.verificationMethods;
const _errs15 = errors;
if(errors === _errs15){
if(Array.isArray(data7)){
var valid2 = true;
const len0 = data7.length;
for(let i0=0; i0<len0; i0++){
const _errs17 = errors;
if(typeof data7[i0] !== "string"){
validate8.errors = [{}];
return false;
}
var valid2 = _errs17 === errors;
if(!valid2){
break;
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid1 = _errs15 === errors;
}
else {
var valid1 = true;
}
}
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid0 = _errs7 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.attestations !== undefined){
let data9 = data.attestations;
const _errs19 = errors;
if(errors === _errs19){
if(Array.isArray(data9)){
var valid3 = true;
const len1 = data9.length;
for(let i1=0; i1<len1; i1++){
let data10 = data9[i1];
const _errs21 = errors;
if(errors === _errs21){
if(data10 && typeof data10 == "object" && !Array.isArray(data10)){
let missing1;
if(((data10.type === undefined) && (missing1 = "type")) || ((data10.uri === undefined) && (missing1 = "uri"))){
validate8.errors = [{}];
return false;
}
else {
if(data10.type !== undefined){
let data11 = data10.type;
const _errs23 = errors;
if(errors === _errs23){
if(typeof data11 === "string"){
if(data11.length < 1){
validate8.errors = [{}];
return false;
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid4 = _errs23 === errors;
}
else {
var valid4 = true;
}
if(valid4){
if(data10.uri !== undefined){
let data12 = data10.uri;
const _errs25 = errors;
if(errors === _errs25){
if(typeof data12 === "string"){
if(data12.length < 1){
validate8.errors = [{}];
return false;
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid4 = _errs25 === errors;
}
else {
var valid4 = true;
}
if(valid4){
if(data10.mediaType !== undefined){
const _errs27 = errors;
if(typeof data10.mediaType !== "string"){
validate8.errors = [{}];
return false;
}
var valid4 = _errs27 === errors;
}
else {
var valid4 = true;
}
if(valid4){
if(data10.digest !== undefined){
const _errs29 = errors;
if(typeof data10.digest !== "string"){
validate8.errors = [{}];
return false;
}
var valid4 = _errs29 === errors;
}
else {
var valid4 = true;
}
}
}
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid3 = _errs21 === errors;
if(!valid3){
break;
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid0 = _errs19 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.provenance !== undefined){
let data15 = data.provenance;
const _errs31 = errors;
if(errors === _errs31){
if(Array.isArray(data15)){
var valid5 = true;
const len2 = data15.length;
for(let i2=0; i2<len2; i2++){
let data16 = data15[i2];
const _errs33 = errors;
if(errors === _errs33){
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
let missing2;
if(((data16.relation === undefined) && (missing2 = "relation")) || ((data16.sourceId === undefined) && (missing2 = "sourceId"))){
validate8.errors = [{}];
return false;
}
else {
if(data16.relation !== undefined){
let data17 = data16.relation;
const _errs35 = errors;
if(errors === _errs35){
if(typeof data17 === "string"){
if(data17.length < 1){
validate8.errors = [{}];
return false;
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid6 = _errs35 === errors;
}
else {
var valid6 = true;
}
if(valid6){
if(data16.sourceId !== undefined){
let data18 = data16.sourceId;
const _errs37 = errors;
if(errors === _errs37){
if(typeof data18 === "string"){
if(data18.length < 1){
validate8.errors = [{}];
return false;
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid6 = _errs37 === errors;
}
else {
var valid6 = true;
}
if(valid6){
if(data16.sourceDigest !== undefined){
const _errs39 = errors;
if(typeof data16.sourceDigest !== "string"){
validate8.errors = [{}];
return false;
}
var valid6 = _errs39 === errors;
}
else {
var valid6 = true;
}
}
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid5 = _errs33 === errors;
if(!valid5){
break;
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
var valid0 = _errs31 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
else {
validate8.errors = [{}];
return false;
}
}
validate8.errors = vErrors;
return errors === 0;
}


function validate1(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["@context"] !== undefined){
let data0 = data["@context"];
const _errs1 = errors;
if((!data0 || typeof data0 != "object") && (typeof data0 !== "string")){
validate1.errors = [{}];
return false;
}
if(errors === _errs1){
if(errors === _errs1){
if(typeof data0 === "string"){
if(!(formats0(data0))){
validate1.errors = [{}];
return false;
}
}
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data["@id"] !== undefined){
const _errs3 = errors;
if(typeof data["@id"] !== "string"){
validate1.errors = [{}];
return false;
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.identifier !== undefined){
let data2 = data.identifier;
const _errs5 = errors;
const _errs7 = errors;
let valid1 = false;
const _errs8 = errors;
if(!(validate2(data2, {instancePath:instancePath+"/identifier",parentData:data,parentDataProperty:"identifier",rootData}))){
vErrors = vErrors === null ? validate2.errors : vErrors.concat(validate2.errors);
errors = vErrors.length;
}
var _valid0 = _errs8 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const _errs9 = errors;
if(!(validate4(data2, {instancePath:instancePath+"/identifier",parentData:data,parentDataProperty:"identifier",rootData}))){
vErrors = vErrors === null ? validate4.errors : vErrors.concat(validate4.errors);
errors = vErrors.length;
}
var _valid0 = _errs9 === errors;
valid1 = valid1 || _valid0;
}
if(!valid1){
const err0 = {};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
validate1.errors = vErrors;
return false;
}
else {
errors = _errs7;
if(vErrors !== null){
if(_errs7){
vErrors.length = _errs7;
}
else {
vErrors = null;
}
}
}
if(errors === _errs5){
if(typeof data2 === "string"){
if(data2.length < 1){
validate1.errors = [{}];
return false;
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.displayName !== undefined){
let data3 = data.displayName;
const _errs10 = errors;
if(errors === _errs10){
if(typeof data3 === "string"){
if(data3.length < 1){
validate1.errors = [{}];
return false;
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs10 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.type !== undefined){
let data4 = data.type;
const _errs12 = errors;
if(errors === _errs12){
if(typeof data4 === "string"){
if(data4.length < 1){
validate1.errors = [{}];
return false;
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs12 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.url !== undefined){
let data5 = data.url;
const _errs14 = errors;
if(errors === _errs14){
if(errors === _errs14){
if(typeof data5 === "string"){
if(!(formats0(data5))){
validate1.errors = [{}];
return false;
}
}
else {
validate1.errors = [{}];
return false;
}
}
}
var valid0 = _errs14 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.data !== undefined){
let data6 = data.data;
const _errs16 = errors;
if(!(data6 && typeof data6 == "object" && !Array.isArray(data6))){
validate1.errors = [{}];
return false;
}
var valid0 = _errs16 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.description !== undefined){
const _errs18 = errors;
if(typeof data.description !== "string"){
validate1.errors = [{}];
return false;
}
var valid0 = _errs18 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.version !== undefined){
const _errs20 = errors;
if(typeof data.version !== "string"){
validate1.errors = [{}];
return false;
}
var valid0 = _errs20 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.updatedAt !== undefined){
let data9 = data.updatedAt;
const _errs22 = errors;
if(typeof data9 !== "string"){
validate1.errors = [{}];
return false;
}
const _errs24 = errors;
let valid2 = false;
const _errs25 = errors;
if(errors === _errs25){
if(typeof data9 === "string"){
if(!(formats4(data9))){
const err1 = {};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
var _valid1 = _errs25 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const _errs26 = errors;
if(errors === _errs26){
if(typeof data9 === "string"){
if(!(formats6(data9))){
const err2 = {};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
}
var _valid1 = _errs26 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const _errs27 = errors;
if(!(validate6(data9, {instancePath:instancePath+"/updatedAt",parentData:data,parentDataProperty:"updatedAt",rootData}))){
vErrors = vErrors === null ? validate6.errors : vErrors.concat(validate6.errors);
errors = vErrors.length;
}
var _valid1 = _errs27 === errors;
valid2 = valid2 || _valid1;
}
}
if(!valid2){
const err3 = {};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate1.errors = vErrors;
return false;
}
else {
errors = _errs24;
if(vErrors !== null){
if(_errs24){
vErrors.length = _errs24;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs22 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.representativeQueries !== undefined){
let data10 = data.representativeQueries;
const _errs28 = errors;
if(errors === _errs28){
if(Array.isArray(data10)){
var valid3 = true;
const len0 = data10.length;
for(let i0=0; i0<len0; i0++){
const _errs30 = errors;
if(typeof data10[i0] !== "string"){
validate1.errors = [{}];
return false;
}
var valid3 = _errs30 === errors;
if(!valid3){
break;
}
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs28 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.capabilities !== undefined){
let data12 = data.capabilities;
const _errs32 = errors;
if(errors === _errs32){
if(Array.isArray(data12)){
var valid4 = true;
const len1 = data12.length;
for(let i1=0; i1<len1; i1++){
const _errs34 = errors;
if(typeof data12[i1] !== "string"){
validate1.errors = [{}];
return false;
}
var valid4 = _errs34 === errors;
if(!valid4){
break;
}
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs32 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.tags !== undefined){
let data14 = data.tags;
const _errs36 = errors;
if(errors === _errs36){
if(Array.isArray(data14)){
var valid5 = true;
const len2 = data14.length;
for(let i2=0; i2<len2; i2++){
const _errs38 = errors;
if(typeof data14[i2] !== "string"){
validate1.errors = [{}];
return false;
}
var valid5 = _errs38 === errors;
if(!valid5){
break;
}
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs36 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.metadata !== undefined){
let data16 = data.metadata;
const _errs40 = errors;
if(errors === _errs40){
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
for(const key0 in data16){
let data17 = data16[key0];
const _errs43 = errors;
if((((typeof data17 !== "string") && (!((typeof data17 == "number") && (isFinite(data17))))) && (typeof data17 !== "boolean")) && (data17 !== null)){
validate1.errors = [{}];
return false;
}
var valid6 = _errs43 === errors;
if(!valid6){
break;
}
}
}
else {
validate1.errors = [{}];
return false;
}
}
var valid0 = _errs40 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.trustManifest !== undefined){
const _errs45 = errors;
if(!(validate8(data.trustManifest, {instancePath:instancePath+"/trustManifest",parentData:data,parentDataProperty:"trustManifest",rootData}))){
vErrors = vErrors === null ? validate8.errors : vErrors.concat(validate8.errors);
errors = vErrors.length;
}
var valid0 = _errs45 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate1.errors = [{}];
return false;
}
}
validate1.errors = vErrors;
return errors === 0;
}


function validate0(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(validate1(data, {instancePath,parentData,parentDataProperty,rootData}))){
vErrors = vErrors === null ? validate1.errors : vErrors.concat(validate1.errors);
errors = vErrors.length;
}
else {
const _errs0 = errors;
let valid0 = false;
let passing0 = null;
const _errs1 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((data.url === undefined) && (missing0 = "url")){
const err0 = {};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
}
}
var _valid0 = _errs1 === errors;
if(_valid0){
valid0 = true;
passing0 = 0;
}
const _errs2 = errors;
if(data && typeof data == "object" && !Array.isArray(data)){
let missing1;
if((data.data === undefined) && (missing1 = "data")){
const err1 = {};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
var _valid0 = _errs2 === errors;
if(_valid0 && valid0){
valid0 = false;
passing0 = [passing0, 1];
}
else {
if(_valid0){
valid0 = true;
passing0 = 1;
}
}
if(!valid0){
const err2 = {};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
validate0.errors = vErrors;
return false;
}
else {
errors = _errs0;
if(vErrors !== null){
if(_errs0){
vErrors.length = _errs0;
}
else {
vErrors = null;
}
}
}
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing2;
if((((data.identifier === undefined) && (missing2 = "identifier")) || ((data.displayName === undefined) && (missing2 = "displayName"))) || ((data.type === undefined) && (missing2 = "type"))){
validate0.errors = [{}];
return false;
}
}
}
validate0.errors = vErrors;
return errors === 0;
}

export const acceptsTerms = validate11;

function validate11(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
if(data["@context"] !== undefined){
let data0 = data["@context"];
const _errs1 = errors;
if((!data0 || typeof data0 != "object") && (typeof data0 !== "string")){
validate11.errors = [{}];
return false;
}
if(errors === _errs1){
if(errors === _errs1){
if(typeof data0 === "string"){
if(!(formats0(data0))){
validate11.errors = [{}];
return false;
}
}
}
}
var valid0 = _errs1 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data["@id"] !== undefined){
const _errs3 = errors;
if(typeof data["@id"] !== "string"){
validate11.errors = [{}];
return false;
}
var valid0 = _errs3 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.identifier !== undefined){
let data2 = data.identifier;
const _errs5 = errors;
const _errs7 = errors;
let valid1 = false;
const _errs8 = errors;
if(!(validate2(data2, {instancePath:instancePath+"/identifier",parentData:data,parentDataProperty:"identifier",rootData}))){
vErrors = vErrors === null ? validate2.errors : vErrors.concat(validate2.errors);
errors = vErrors.length;
}
var _valid0 = _errs8 === errors;
valid1 = valid1 || _valid0;
if(!valid1){
const _errs9 = errors;
if(!(validate4(data2, {instancePath:instancePath+"/identifier",parentData:data,parentDataProperty:"identifier",rootData}))){
vErrors = vErrors === null ? validate4.errors : vErrors.concat(validate4.errors);
errors = vErrors.length;
}
var _valid0 = _errs9 === errors;
valid1 = valid1 || _valid0;
}
if(!valid1){
const err0 = {};
if(vErrors === null){
vErrors = [err0];
}
else {
vErrors.push(err0);
}
errors++;
validate11.errors = vErrors;
return false;
}
else {
errors = _errs7;
if(vErrors !== null){
if(_errs7){
vErrors.length = _errs7;
}
else {
vErrors = null;
}
}
}
if(errors === _errs5){
if(typeof data2 === "string"){
if(data2.length < 1){
validate11.errors = [{}];
return false;
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs5 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.displayName !== undefined){
let data3 = data.displayName;
const _errs10 = errors;
if(errors === _errs10){
if(typeof data3 === "string"){
if(data3.length < 1){
validate11.errors = [{}];
return false;
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs10 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.type !== undefined){
let data4 = data.type;
const _errs12 = errors;
if(errors === _errs12){
if(typeof data4 === "string"){
if(data4.length < 1){
validate11.errors = [{}];
return false;
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs12 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.url !== undefined){
let data5 = data.url;
const _errs14 = errors;
if(errors === _errs14){
if(errors === _errs14){
if(typeof data5 === "string"){
if(!(formats0(data5))){
validate11.errors = [{}];
return false;
}
}
else {
validate11.errors = [{}];
return false;
}
}
}
var valid0 = _errs14 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.data !== undefined){
let data6 = data.data;
const _errs16 = errors;
if(!(data6 && typeof data6 == "object" && !Array.isArray(data6))){
validate11.errors = [{}];
return false;
}
var valid0 = _errs16 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.description !== undefined){
const _errs18 = errors;
if(typeof data.description !== "string"){
validate11.errors = [{}];
return false;
}
var valid0 = _errs18 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.version !== undefined){
const _errs20 = errors;
if(typeof data.version !== "string"){
validate11.errors = [{}];
return false;
}
var valid0 = _errs20 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.updatedAt !== undefined){
let data9 = data.updatedAt;
const _errs22 = errors;
if(typeof data9 !== "string"){
validate11.errors = [{}];
return false;
}
const _errs24 = errors;
let valid2 = false;
const _errs25 = errors;
if(errors === _errs25){
if(typeof data9 === "string"){
if(!(formats4(data9))){
const err1 = {};
if(vErrors === null){
vErrors = [err1];
}
else {
vErrors.push(err1);
}
errors++;
}
}
}
var _valid1 = _errs25 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const _errs26 = errors;
if(errors === _errs26){
if(typeof data9 === "string"){
if(!(formats6(data9))){
const err2 = {};
if(vErrors === null){
vErrors = [err2];
}
else {
vErrors.push(err2);
}
errors++;
}
}
}
var _valid1 = _errs26 === errors;
valid2 = valid2 || _valid1;
if(!valid2){
const _errs27 = errors;
if(!(validate6(data9, {instancePath:instancePath+"/updatedAt",parentData:data,parentDataProperty:"updatedAt",rootData}))){
vErrors = vErrors === null ? validate6.errors : vErrors.concat(validate6.errors);
errors = vErrors.length;
}
var _valid1 = _errs27 === errors;
valid2 = valid2 || _valid1;
}
}
if(!valid2){
const err3 = {};
if(vErrors === null){
vErrors = [err3];
}
else {
vErrors.push(err3);
}
errors++;
validate11.errors = vErrors;
return false;
}
else {
errors = _errs24;
if(vErrors !== null){
if(_errs24){
vErrors.length = _errs24;
}
else {
vErrors = null;
}
}
}
var valid0 = _errs22 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.representativeQueries !== undefined){
let data10 = data.representativeQueries;
const _errs28 = errors;
if(errors === _errs28){
if(Array.isArray(data10)){
var valid3 = true;
const len0 = data10.length;
for(let i0=0; i0<len0; i0++){
const _errs30 = errors;
if(typeof data10[i0] !== "string"){
validate11.errors = [{}];
return false;
}
var valid3 = _errs30 === errors;
if(!valid3){
break;
}
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs28 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.capabilities !== undefined){
let data12 = data.capabilities;
const _errs32 = errors;
if(errors === _errs32){
if(Array.isArray(data12)){
var valid4 = true;
const len1 = data12.length;
for(let i1=0; i1<len1; i1++){
const _errs34 = errors;
if(typeof data12[i1] !== "string"){
validate11.errors = [{}];
return false;
}
var valid4 = _errs34 === errors;
if(!valid4){
break;
}
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs32 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.tags !== undefined){
let data14 = data.tags;
const _errs36 = errors;
if(errors === _errs36){
if(Array.isArray(data14)){
var valid5 = true;
const len2 = data14.length;
for(let i2=0; i2<len2; i2++){
const _errs38 = errors;
if(typeof data14[i2] !== "string"){
validate11.errors = [{}];
return false;
}
var valid5 = _errs38 === errors;
if(!valid5){
break;
}
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs36 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.metadata !== undefined){
let data16 = data.metadata;
const _errs40 = errors;
if(errors === _errs40){
if(data16 && typeof data16 == "object" && !Array.isArray(data16)){
for(const key0 in data16){
let data17 = data16[key0];
const _errs43 = errors;
if((((typeof data17 !== "string") && (!((typeof data17 == "number") && (isFinite(data17))))) && (typeof data17 !== "boolean")) && (data17 !== null)){
validate11.errors = [{}];
return false;
}
var valid6 = _errs43 === errors;
if(!valid6){
break;
}
}
}
else {
validate11.errors = [{}];
return false;
}
}
var valid0 = _errs40 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.trustManifest !== undefined){
const _errs45 = errors;
if(!(validate8(data.trustManifest, {instancePath:instancePath+"/trustManifest",parentData:data,parentDataProperty:"trustManifest",rootData}))){
vErrors = vErrors === null ? validate8.errors : vErrors.concat(validate8.errors);
errors = vErrors.length;
}
var valid0 = _errs45 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
}
else {
validate11.errors = [{}];
return false;
}
}
validate11.errors = vErrors;
return errors === 0;
}

export const acceptsResult = validate16;
const schema7 = {"$schema":"https://json-schema.org/draft/2020-12/schema","$ref":"entry.schema.json#/$defs/terms","required":["identifier"],"properties":{"score":{"type":"integer","minimum":0,"maximum":100},"source":{"type":"string"}}};

function validate16(data, {instancePath="", parentData, parentDataProperty, rootData=data}={}){
let vErrors = null;
let errors = 0;
if(!(validate11(data, {instancePath,parentData,parentDataProperty,rootData}))){
vErrors = vErrors === null ? validate11.errors : vErrors.concat(validate11.errors);
errors = vErrors.length;
}
if(errors === 0){
if(data && typeof data == "object" && !Array.isArray(data)){
let missing0;
if((data.identifier === undefined) && (missing0 = "identifier")){
validate16.errors = [{}];
return false;
}
else {
if(data.score !== undefined){
let data0 = data.score;
const _errs0 = errors;
if(!(((typeof data0 == "number") && (!(data0 % 1) && !isNaN(data0))) && (isFinite(data0)))){
validate16.errors = [{}];
return false;
}
if(errors === _errs0){
if((typeof data0 == "number") && (isFinite(data0))){
if(data0 > 100 || isNaN(data0)){
validate16.errors = [{}];
return false;
}
else {
if(data0 < 0 || isNaN(data0)){
validate16.errors = [{}];
return false;
}
}
}
}
var valid0 = _errs0 === errors;
}
else {
var valid0 = true;
}
if(valid0){
if(data.source !== undefined){
const _errs2 = errors;
if(typeof data.source !== "string"){
validate16.errors = [{}];
return false;
}
var valid0 = _errs2 === errors;
}
else {
var valid0 = true;
}
}
}
}
}
validate16.errors = vErrors;
return errors === 0;
}

